BEGIN TRANSACTION;
CREATE TABLE cursors (log BLOB PRIMARY KEY, stamp INTEGER, cursor TEXT, problem TEXT, floor INTEGER);
INSERT INTO "cursors" VALUES(X'2F6578616D706C652F2E6473682F73657373696F6E732F70726F6A6563742F66697273742F73657373696F6E2E76342E6A736F6E6C2E7A737464',1214781546982202818,'{"position": [2086, 0], "session": {"id": "first", "cwd": "/projects/shop", "provider": "deepseek-official", "model": "deepseek-flash", "seed_length": 0, "seed_markers": 0}, "end": 2086, "checksum": 1515619183, "problem": ""}','',0);
CREATE TABLE jobs (id TEXT PRIMARY KEY, plan TEXT);
INSERT INTO "jobs" VALUES('7dce91e59c3033b8','{"items":[{"note":{"title":"Port","answer":"7070.","sources":[],"keywords":[]},"category":"fact","scope":"project","merge_with":"port","quoted":true,"path":"","said":1798860057075,"turn":1,"turn_ids":["turn-7"],"fusions":{},"applied":false,"slug":""}],"shown":["19ad1d251aa6"]}');
CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT);
INSERT INTO "notes" VALUES('seeded','true');
INSERT INTO "notes" VALUES('first_run','1798860053637');
INSERT INTO "notes" VALUES('daemon','{"pid": 17501, "started": "2027-01-02T03:20:54.246Z"}');
INSERT INTO "notes" VALUES('last_error','{"time": "2027-01-02T03:20:59.053Z", "message": "http://localhost: HTTP 401: refused"}');
INSERT INTO "notes" VALUES('old_logs','0');
CREATE TABLE spend (
        day TEXT, source TEXT, calls INTEGER, prompt INTEGER, completion INTEGER, cached INTEGER,
        PRIMARY KEY (day, source)
    );
INSERT INTO "spend" VALUES('2027-01-02','live',7,3589,140,448);
INSERT INTO "spend" VALUES('2027-01-02','replay',1,571,20,64);
CREATE TABLE turns (
        id TEXT PRIMARY KEY, session TEXT, number INTEGER, ended INTEGER, state TEXT, reason TEXT DEFAULT '',
        project TEXT DEFAULT '', cwd TEXT DEFAULT '', provider TEXT DEFAULT '', model TEXT DEFAULT '',
        source TEXT DEFAULT 'live', slugs TEXT DEFAULT '', job TEXT DEFAULT '', owner TEXT,
        attempts INTEGER DEFAULT 0, due INTEGER DEFAULT 0, chars INTEGER DEFAULT 0, excerpt TEXT
    );
INSERT INTO "turns" VALUES('turn-1','first',1,1798860054259,'stored','','/projects/shop','','deepseek-official','deepseek-flash','live','editor','',NULL,1,0,29,NULL);
INSERT INTO "turns" VALUES('turn-2','first',2,1798860055254,'stored','','/projects/shop','','deepseek-official','deepseek-flash','live','port','',NULL,1,0,22,NULL);
INSERT INTO "turns" VALUES('turn-3','first',3,1798860055509,'stored','','/projects/shop','','deepseek-official','deepseek-flash','live','port','',NULL,1,0,22,NULL);
INSERT INTO "turns" VALUES('turn-4','first',4,1798860055750,'stored','','/projects/shop','','deepseek-official','deepseek-flash','live','6cdba4aad0c1','',NULL,1,0,24,NULL);
INSERT INTO "turns" VALUES('turn-5','first',5,1798860056008,'stored','','/projects/shop','','deepseek-official','deepseek-flash','live','cache','',NULL,1,0,24,NULL);
INSERT INTO "turns" VALUES('turn-6','first',6,1798860056245,'nothing','','/projects/shop','','deepseek-official','deepseek-flash','live','','',NULL,1,0,11,NULL);
INSERT INTO "turns" VALUES('turn-7','second',1,1798860057075,'waiting','http://localhost: HTTP 401: refused','/projects/shop','/projects/shop','deepseek-official','deepseek-flash','replay','','7dce91e59c3033b8',NULL,2,0,22,'{"id": "turn-7", "number": 1, "ended": 1798860057075, "context": [], "human": "FACT Port = 7070.", "answer": "Done.", "tools": "", "saved": [], "path": ""}');
INSERT INTO "turns" VALUES('turn-8','third',1,1798860058078,'waiting','http://localhost: HTTP 401: refused','/projects/shop','/projects/shop','deepseek-official','deepseek-flash','replay','','',NULL,1,0,27,'{"id": "turn-8", "number": 1, "ended": 1798860058078, "context": [], "human": "FACT Queue = RabbitMQ.", "answer": "Done.", "tools": "", "saved": [], "path": ""}');
CREATE INDEX turns_unfinished ON turns (session, project, provider, model, ended) WHERE state IN ('queued', 'waiting', 'failed');
CREATE INDEX turns_owner ON turns (owner) WHERE owner IS NOT NULL;
CREATE INDEX turns_ended ON turns (ended);
CREATE INDEX turns_state ON turns (state, reason, source);
COMMIT;
PRAGMA user_version=1;
