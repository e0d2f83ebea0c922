BEGIN TRANSACTION;
CREATE TABLE cursors (log BLOB PRIMARY KEY, stamp INTEGER, cursor TEXT, problem TEXT, floor INTEGER);
CREATE TABLE jobs (id TEXT PRIMARY KEY, plan TEXT);
INSERT INTO "jobs" VALUES('a5594fc9392c8002','{"items":[{"scope":"project","said":1798901235602,"session":"second","turn":1,"turn_ids":["turn-7"],"uid":"24e1ae289c9e5993","met":["ecc4a05919a80f74"],"fusions":{},"replaces":[],"applied":false,"slug":"","repeats":"","evicted":0,"kind":"memory","note":{"title":"Port","answer":"7070.","sources":[],"keywords":[],"until":""},"category":"fact","merge_with":"port","merge_uid":"ecc4a05919a80f74","quoted":true,"path":""}],"shown":["3d6266f6e923","08473b00eab7","3857d7aee98a","822d4fcef60a"],"asked":1798901235876}');
CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT);
INSERT INTO "notes" VALUES('seeded','true');
INSERT INTO "notes" VALUES('last_error','{"time": "2027-01-02T14:47:16.553Z", "message": "http://localhost/v1: HTTP 401: refused. It can also be called through DSH. DSH is not running with distilld''s bridge, so turns go out when DSH next runs"}');
INSERT INTO "notes" VALUES('old_logs','0');
CREATE TABLE spend (
        day TEXT, source TEXT, calls INTEGER, prompt INTEGER, completion INTEGER, cached INTEGER,
        PRIMARY KEY (day, source)
    );
INSERT INTO "spend" VALUES('2027-01-02','replay',10,8150,200,640);
CREATE TABLE turns (
        id TEXT PRIMARY KEY, session TEXT, number INTEGER, ended INTEGER, state TEXT, reason TEXT DEFAULT '',
        project TEXT DEFAULT '', cwd TEXT DEFAULT '', provider TEXT DEFAULT '', model TEXT DEFAULT '',
        source TEXT DEFAULT 'live', slugs TEXT DEFAULT '', job TEXT DEFAULT '', owner TEXT,
        attempts INTEGER DEFAULT 0, due INTEGER DEFAULT 0, chars INTEGER DEFAULT 0, excerpt TEXT
    , footprints TEXT, purged INTEGER DEFAULT 0);
INSERT INTO "turns" VALUES('turn-1','first',1,1798901231630,'stored','','/projects/shop','','deepseek-official','deepseek-flash','replay','editor','',NULL,1,0,29,NULL,NULL,0);
INSERT INTO "turns" VALUES('turn-2','first',2,1798901232028,'stored','','/projects/shop','','deepseek-official','deepseek-flash','replay','port','',NULL,1,0,22,NULL,NULL,0);
INSERT INTO "turns" VALUES('turn-3','first',3,1798901232392,'stored','','/projects/shop','','deepseek-official','deepseek-flash','replay','port','',NULL,1,0,22,NULL,NULL,0);
INSERT INTO "turns" VALUES('turn-again','first',4,1798901232872,'nothing','already known','/projects/shop','','deepseek-official','deepseek-flash','replay','port','',NULL,1,0,22,NULL,NULL,0);
INSERT INTO "turns" VALUES('turn-4','first',5,1798901233339,'stored','','/projects/shop','','deepseek-official','deepseek-flash','replay','6cdba4aad0c1','',NULL,1,0,24,NULL,NULL,0);
INSERT INTO "turns" VALUES('turn-5','first',6,1798901233730,'stored','','/projects/shop','','deepseek-official','deepseek-flash','replay','cache','',NULL,1,0,24,NULL,NULL,0);
INSERT INTO "turns" VALUES('turn-purged','first',7,1798901234121,'stored','purged','/projects/shop','','deepseek-official','deepseek-flash','replay','','',NULL,1,0,26,NULL,NULL,1);
INSERT INTO "turns" VALUES('turn-6','first',8,1798901234530,'nothing','','/projects/shop','','deepseek-official','deepseek-flash','replay','','',NULL,1,0,11,NULL,NULL,0);
INSERT INTO "turns" VALUES('turn-7','second',1,1798901235602,'waiting','http://localhost/v1: HTTP 401: refused. It can also be called through DSH. DSH is not running with distilld''s bridge, so turns go out when DSH next runs','/projects/shop','','deepseek-official','deepseek-flash','replay','','a5594fc9392c8002',NULL,2,0,22,'{"id": "turn-7", "number": 1, "ended": 1798901235602, "context": [], "human": "FACT Port = 7070.", "answer": "Done.", "tools": "", "saved": [], "path": "", "only_about": "", "session": "second", "earlier": []}','[{"id": "turn-7", "session": "second", "started": 1798901235602, "ended": 1798901235602, "directories": ["/projects/shop", "/projects/shop"], "paths": []}]',0);
INSERT INTO "turns" VALUES('turn-8','third',1,1798901236105,'waiting','http://localhost/v1: HTTP 401: refused. It can also be called through DSH. DSH is not running with distilld''s bridge, so turns go out when DSH next runs','/projects/shop','','deepseek-official','deepseek-flash','replay','','',NULL,1,0,27,'{"id": "turn-8", "number": 1, "ended": 1798901236105, "context": [], "human": "FACT Queue = RabbitMQ.", "answer": "Done.", "tools": "", "saved": [], "path": "", "only_about": "", "session": "third", "earlier": []}','[{"id": "turn-8", "session": "third", "started": 1798901236105, "ended": 1798901236105, "directories": ["/projects/shop", "/projects/shop"], "paths": []}]',0);
CREATE INDEX turns_unfinished ON turns (session, project, provider, model, ended) WHERE state IN ('queued', 'waiting', 'failed');
CREATE INDEX turns_owner ON turns (owner) WHERE owner IS NOT NULL;
CREATE INDEX turns_ended ON turns (ended);
CREATE INDEX turns_state ON turns (state, reason, source);
CREATE INDEX turns_route ON turns (project, provider, model, ended) WHERE state IN ('queued', 'waiting', 'failed');
CREATE INDEX turns_session ON turns (session);
COMMIT;
PRAGMA user_version=2;
