"""Secrets reach no request, file, log or event, and ordinary values survive."""

import base64
import json
import random
import sqlite3
from contextlib import closing

import pytest

from distilld.core.errors import Refused
from distilld.distill.excerpt import HUMAN_CHARS
from distilld.privacy.redact import MASK, Redactor
from distilld.privacy.scanning import WINDOW
from distilld.privacy.secret_answers import asks_for_a_secret
from testbed.provider import Raw, Status

# Built from pieces, so that scanners do not take this file for a leak.
HEX, MIXED = "9f8e7d6c" * 4, "Zx9Qw8Er7Ty6Ui5Op4As3Df2Gh1Jk0LmNbVc"
KEY = f"sk-{HEX}"


@pytest.mark.parametrize(
    ("template", "secret"),
    [
        ("我的密钥是%s请保存", KEY),
        ("use %s here", f"sk-ant-api03-{MIXED}"),
        ("%s", f"ghp_{MIXED}"),
        ("%s", "AKIA" + "ABCDEFGH23456789"),
        ("%s", f"xoxb-1234567890-{MIXED}"),
        ("%s", f"eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.{MIXED}"),
        ("-----BEGIN RSA PRIVATE" + " KEY-----\n%s\n-----END RSA PRIVATE KEY-----", MIXED),
        ("-----BEGIN PRIVATE" + " KEY-----\n%s", MIXED),
        ("postgres://app:%s@db:5432/shop", "p@ss-w0rd"),
        ("curl -H 'Authorization: Bearer %s'", MIXED),
        ("Authorization: Basic %s", "dXNlcjpwYXNzd29yZA=="),
        ("export DB_PASSWORD=%s", "swordfish"),
        ('{"api_key": "%s"}', HEX),
        ("AWS_SECRET_ACCESS_KEY = %s", f"{MIXED}/+ab"),
        ("the password for staging is %s, keep it", "hunter2"),
        ("My password is %s.", "correcthorse"),
        ("数据库密码是%s，别忘了", "Abc12345"),
        ("密码：%s", "qwer1234"),
        ("WEATHER_KEY=%s", HEX),
        ("地图的key是 %s", HEX),
        ("数据库密码是 %s", "1234qwer"),
        ("password=%s", "123abc"),
        ("the password is %s", "2024Summer"),
        ("DB_PASSWORD=%s", "Abc.def1990"),
        ("**Password:** %s", "Hunter2024"),
        ("**密码**：%s", "Hunter2024"),
        ("账号密码：root/%s", "abc123456"),
        ("数据库密码我改成了 %s", "Qw3rty99"),
        ("The password for staging: %s", "Hunter2024"),
        ("IDENTIFIED BY '%s'", "S3cretPass99"),
        ("redis-cli -h db -a %s", "S3cretPass99"),
        ("docker login -u ci -p %s", "S3cretPass99"),
        ("root:%s@tcp(db:3306)/shop", "S3cretPass99"),
        ("<password>%s</password>", "S3cretPass99"),
        ("mysql -u root -p%s shop", "s3cret"),
        ("后台用 admin / %s 登录", "Shangpin#4471"),
        ("%s 是测试库的密码", "Ceshi@2026"),
        ("Try %s as the password.", "Copper_Finch81"),
        ("define('MAIL_PASSWORD', '%s');", "m4il&Box"),
        ("svn co -u builder -p %s trunk", "Tr4inYard77"),
        ("对象存储的 SK 给你 %s", MIXED),
        ('<add key="ShopSecret" value="%s" />', MIXED.upper()),
        ("the token that they sent is %s", HEX),
        ("私人令牌 %s", HEX),
        ("邮箱授权码是 %s，端口 465", "abwkzpqhdjrtnmxc"),
        ("requirepass %s", "cache_7781"),
        ("用这个 %s 调 glm", f"{HEX}.{MIXED[:16]}"),
        ("https://open.feishu.cn/open-apis/bot/v2/hook/%s", "123e4567-e89b-12d3-a456-426614174000"),
        ("https://files.example/a.csv?sp=r&sig=%s", MIXED),
        ("Cookie: lang=en; sessionid=%s", MIXED.lower()),
        ("mqtt-sub -u sensor -P %s", "l4mpP0st_7"),
        ('#define AP_PASS "%s"', "green-door-5120"),
        ("管理员密码我设的是“%s”", "Ht7_ceshi3"),
        ("the card's PIN is %s", "480217"),
        # Punctuation in a value.
        ("postgres://app:%s@db.internal/shop", "Xk3/vT9+qLm2"),
        ("redis://:%s@cache:6379/0", "4821/q?T#9z"),
        ("https://me@corp.example:%s@proxy.example:8080", "$t4r/Li@ght"),
        ("DB_PASSWORD=%s", "k9,Tz4;pQw7"),
        ("DB_PASSWORD=%s npm start", "Xk(3vT'9qL"),
        ("MYSQL_PASSWORD=%s", "$tr0ng|Tz,w"),
        ("Server=db;Password=%s;Database=shop", "k9,Tz4?pQw7"),
        ('{"password": "%s", "user": "app"}', "it's\\\"q9Tz4"),
        ("密码是 %s，别外传", "k9,Tz4;pQw7"),
        ("数据库密码：%s", "Pq8，Lm3；xY7z"),
        ("Log in with %s please", "q7;Maple#2291/x9Z"),
        ("mysql -u root -p'%s' shop", "two words;here"),
        # Several words.
        ("password: %s", "correct horse battery staple"),
        ("wifi passphrase: %s\nssid: home", "my dog has 9 fleas"),
        ("The backup password is %s.", "purple monkey dishwasher"),
        ("密码：%s", "blue river stone"),
        ("Exchange password: %s", "blue river stone"),
        ("修改后的密码：%s", "blue river stone"),
        ("API_TOKEN=%s", "4821773"),
        ("password: %s for the staging box if you need it", "purple monkey dishwasher"),
        ("password: %s <private>x</private>", "purple monkey dishwasher"),
        ("密码是 %s 别外传", "purple monkey dishwasher"),
        ("mnemonic: %s", "able baker candy delta eagle fancy giant habit icon jelly kite lemon"),
        # The name and the value apart.
        ("- name: DB_PASSWORD\n  value: %s\n- name: PORT", "swordfish"),
        ('- name: API_TOKEN\r\n  value: "%s"', "t0k-77aa-bb"),
        ('{"name":"DB_PASSWORD","value":"%s"}', "swordfish"),
        ("<key>Password</key>\n<string>%s</string>", "swordfish"),
        ("password: >-\n  %s\nuser: app", "swordfish"),
        ("db:\n  password: |\n    %s\n", "correct horse battery staple"),
        ("password:\n  %s", "correct horse battery staple"),
        ("密码：\n%s", "qwerty88"),
        ("The password is:\n\n```\n%s\n```", "swordfish"),
        ("machine api.example login ci password %s", "swordfish"),
        ("machine api.example\n  login ci\n  password %s\n", "swordfish"),
        ("db.internal:5432:shop:app:%s", "swordfish"),
        ("| Host | User | Password |\n|---|---|---|\n| a | app | x1y2z3 |\n| b | ci | `%s` |", "swordfish"),
        ("| 环境 | 密码 | 备注 |\n| --- | --- | --- |\n| 测试 | %s | 无 |", "ceshi2026"),
        ("| Key | Value |\n|--|--|\n| user | app |\n| **DB password** | %s |", "k9,Tz4;pQw7"),
        ("user,password,role\nann,x1y2z3,admin\nbob,%s,viewer", "swordfish"),
        ("host\tpassword\ndb1\t%s", "swordfish"),
        # Commands.
        ("htpasswd -b /etc/nginx/.htpasswd admin %s", "swordfish"),
        ("htpasswd -c -B -C 10 -b users.txt admin '%s'", "sword fish"),
        ("htpasswd -nbB admin %s > auth", "swordfish"),
        ("echo %s | sudo -S systemctl restart nginx", "swordfish"),
        ("printf '%%s\\n' \"%s\" | sudo -k -S true", "sword fish"),
        ("echo 'root:%s' | chpasswd", "swordfish"),
        ("echo %s | docker login -u ci --password-stdin", "swordfish"),
        ("sudo -S apt update <<< '%s'", "swordfish"),
        ("sshpass -p %s ssh root@db", "swordfish"),
        ("openssl enc -aes256 -pass pass:%s", "swordfish"),
        (r"net use \\srv\share /user:me %s", "swordfish"),
        (r"net use Z: \\srv\share %s /user:me", "swordfish"),
        ("cmdkey /add:srv /user:me /pass:%s", "swordfish"),
        ("ConvertTo-SecureString '%s' -AsPlainText -Force", "sword fish"),
        ("net user deploy %s /add", "swordfish"),
        ("ALTER USER app WITH PASSWORD '%s';", "swordfish"),
        # After an account.
        ("服务器 10.0.0.8 root %s", "Hx@2026prod"),
        ("192.0.2.7:22 deploy %s", "Hx@2026prod"),
        ("10.0.0.8，root，%s", "huaxia2026"),
        ("jwt:\n  secret: %s", "my-signing-words-2026"),
        ("İstanbul İzmir password=%s", "swordfish"),
        # Private text.
        ('a <private reason="x > y">%s</private> b', "my salary"),
        ("前＜private＞%s＜／private＞后", "我的工资是三万"),
        ("前《private》%s《/private》后", "我的工资是三万"),
        ("＜ｐｒｉｖａｔｅ＞%s", "我的工资是三万"),
        ("<private>a <private>b</private> %s</private>", "my salary"),
        ("before <private>%s</private> after", "my salary"),
        ("before <PRIVATE>%s", "never closed"),
    ],
)
def test_it_is_masked(template, secret):
    masked = Redactor().mask(template % secret)
    assert MASK in masked
    assert secret[:4] not in masked.replace(MASK, "") or secret[:4] in template
    assert secret not in masked
    assert secret[-6:] not in masked
    assert Redactor().mask(masked) == masked


@pytest.mark.parametrize(
    "text",
    [
        f"Fixed in commit {HEX}9f8e7d6c, see 3f2a1b0.",
        "Tenant 123e4567-e89b-12d3-a456-426614174000 uses port 8443.",
        "Install sk-learn-contrib-extensions-package and task-runner-0123456789abcdefghij.",
        "The password is stored in Vault; the token is read from GITHUB_TOKEN.",
        "max_tokens=3000, password = os.environ['DB_PASSWORD'], api_key: ${API_KEY}",
        "Clone git@github.com:shop/api.git or https://example.com:8443/a@b",
        "密码是用 bcrypt 加密的，令牌有效期是 30 分钟。",
        "The token expires in 3600 seconds. Password reset links last 15m.",
        "Upgrade jsonwebtoken: 9.0.2-beta1",
        '"next-auth-token": "4.24.0-rc.1", generate-password: 1.7.1',
        "Kubernetes secret: postgres-creds-2026",
        "The TLS secret is shop-tls-2026; existingSecret: redis-auth-01",
        "Password: at least twelve characters",
        "password: must include a digit",
        "The password is broken after upgrade. Wrong password: retry thrice. pwd: print directory",
        "first-pass: quick review done; token: 1000000",
        "pwd is the password to decrypt files. Password: Argon2id hashing. password = await prompt;",
        "Forgot password: sends an email with a link",
        "The password is rotated every quarter. The password is something you choose.",
        "password:\n  type: string\n  minLength: 12",
        "- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef:\n      name: db-creds-2026\n      key: password",
        "- name: DB_PASSWORD\n  value: ${DB_PASSWORD}",
        "| Field | Type |\n|---|---|\n| password | string |\n| token | The session's token |\n| 密码 | 必填 |",
        "| Model | Token | Password |\n|---|---|---|\n| small | 128000 | required |",
        "It takes user,password\nand then,nothing more, really",
        "connect(user=user,password=password,host=host)",
        "postgres://user:password@localhost/shop, postgres://app:${PW}@db and redis://cache:6379/0",
        "http://localhost:5173/@vite/client and docker://alpine:3.8@sha256:9f8e7d6c",
        "echo $SUDO_PASSWORD | sudo -S true; echo done | sudo tee log; htpasswd -c users.txt admin",
        "服务器 10.0.0.8 root 登录，系统是 Ubuntu2204",
        "Put <private key> in the form. List<PrivateKey> is private.",
        "The signing key is id_ed25519, and imagePullSecret: regcred-v2",
        "We moved the secret to us-east-1. Send the token to localhost:8080",
        "max_token=128000, design token: blue-500. The password is case-sensitive.",
        "The secret is config/prod/db.yaml; CACHE_KEY=user:123; 缓存的key是 order_items",
        "The tests only pass on Postgres16 and Windows11, so run mkdir -p Reports2024 first.",
        "The password field breaks on Safari17 (Jira-1234). The token limit of Qwen3-235B-A22B is 32768.",
        "密码框在 Chrome120 上无法自动填充。",
        "apiKey = process.env.SHOP_KEY_V2; the password column is pwd_hash2024; 密码算法是 Argon2id",
        f"The login token bug was fixed in {HEX}9f8e7d6c, acme/web#4821 and PR#4822.",
        "Log in as deploy@web-01 or qa1@example.com; passwords use Argon2id, PBKDF2WithHmacSHA256 and bcrypt@5.1.1.",
        "密码框在 iPhone15ProMax 上被挡住了，登录组件是 OAuth2LoginForm。",
        "The auth key for tenant 123e4567-e89b-12d3-a456-426614174000 is at https://vault.example/ui/kv2?id=a1&v=2",
    ],
)
def test_it_survives(text):
    assert Redactor().mask(text) == text


@pytest.mark.parametrize(
    "unit",
    [
        "password",
        "sk-",
        "eyJ",
        "://a:",
        "<private>",
        "token is ",
        "curl ",
        "密码是",
        "-----BEGIN PRIVATE KEY",
        "a_pass_",
        "A_KEY=",
        ":a@tcp",
        "password for a ",
        "login a1@",
        "token Ab1 ",
        "Abc1defg2 pass ",
        "/a",
        "?sig=",
        "sessionid=",
        "<private a=",
        "| password ",
        "| a | password |\n|--|--|\n",
        "a,password\n",
        "password: a b ",
        "password=$",
        "echo a ",
        "htpasswd -b ",
    ],
)
def test_a_megabyte_of_near_misses_is_worked_through(unit):
    """A pattern that takes quadratic time would not finish."""
    assert KEY not in Redactor().mask(f"{KEY} " + unit * (1_000_000 // len(unit)))


@pytest.mark.parametrize("sample", [f"use {KEY} here", "a <private>x y</private> b", "login with Maple#2291 now"])
def test_a_secret_is_masked_wherever_a_window_ends(sample):
    for shift in range(len(sample) + 1):
        padding = " " * (WINDOW - shift)
        assert Redactor().mask(padding + sample) == padding + Redactor().mask(sample)


def test_a_pasted_image_is_left_whole_and_worked_through_in_steps():
    image, pauses = base64.b64encode(random.Random(1).randbytes(750_000)).decode(), []
    (masked,) = Redactor().mask_together([f"{image} {KEY}"], pause=lambda: pauses.append(1))
    assert masked == f"{image} {MASK}"
    assert len(pauses) >= len(image) // WINDOW


def test_a_name_that_opens_private_text_is_masked_where_it_is_repeated():
    texts = ["<private>Okafor quits. This is final.</private>", "This went to Okafor."]
    assert Redactor().mask_together(texts)[1] == f"This went to {MASK}."


@pytest.mark.parametrize(
    ("question", "answer", "secrets"),
    [
        ("I need access. What is the database password?", "swordfish", ["swordfish"]),
        ("Please paste your `GITHUB_TOKEN` so I can push.", "here: t0k77aabb, thanks", ["t0k77aabb"]),
        ("连不上。数据库密码是多少？", "用 huaxia2026 试试", ["huaxia2026"]),
        ("请提供服务器的密码。", "Hx@2026", ["Hx@2026"]),
        ("What is the password?", "It is in config/prod.yaml, under DB_PASSWORD.", []),
        ("请提供服务器的密码。", "去 Bitwarden 里找", []),
        ("What is the password policy?", "Company2026", []),
        ("Which password manager do you use?", "Bitwarden", []),
        ("需要给密码框加校验吗？", "Chrome120", []),
    ],
)
def test_an_answer_to_a_request_for_a_secret_is_one(question, answer, secrets):
    assert list(Redactor().track_secrets((), answer, was_asked=asks_for_a_secret(question))) == secrets


def test_names_and_clauses_of_chinese_private_text_are_masked_where_they_are_repeated():
    texts = [
        "<private>张伟下月离职，由欧阳接手账目，别告诉王小芳</private>",
        "已通知张伟和王小芳：由欧阳接手账目。下月再说。",
    ]
    assert Redactor().mask_together(texts)[1] == f"已通知{MASK}和{MASK}：{MASK}。下月再说。"


def test_a_short_key_is_masked_where_it_stands_alone_and_a_stand_in_is_not():
    redactor = Redactor(lambda: ["sk-1234", "ollama", "EMPTY", "8080"])
    assert redactor.mask("密钥sk-1234错误") == f"密钥{MASK}错误"
    assert not redactor.has_secret("task-12345: ollama on 8080 returns EMPTY")


def test_a_key_added_to_the_settings_later_is_masked_in_what_was_stored(machine):
    machine.run("save", "Gateway", "The gateway takes gw-7731 from us.")
    machine.run("list")
    machine.configure(base_url="http://127.0.0.1:1/v1", model="m", api_key="gw-7731")
    for command in (["list", "--json"], ["show", "gateway"], ["search", "gateway"], ["recall"]):
        shown = machine.run(*command).stdout
        assert "gateway" in shown.lower()
        assert "gw-7731" not in shown


def test_no_secret_reaches_a_request_a_file_or_an_event(machine, provider):
    own, cut, echoed = "ownvalue-with-no-pattern", f"sk-{HEX[::-1]}", f"ghp_{MIXED}"
    machine.write(machine.dsh / ".env", f"SOME_API_KEY={own}\n")
    reply = {"memories": [{"title": "Token", "answer": f"It is {echoed}", "keywords": [echoed]}]}
    provider.answer = lambda _: Raw(json.dumps(reply))
    daemon = machine.daemon()
    log = machine.log().turn(
        f"记住{KEY}和 {own} <private>SALARY</private>", tools=[("bash", {"command": f"run {KEY}"}, KEY, True)]
    )
    log.turn("x " * (HUMAN_CHARS // 4 - 12) + cut + " y" * HUMAN_CHARS)
    machine.settle(2)
    provider.answer = lambda _: Status(401, f"Incorrect key {own}")
    log.turn(f"The password is hunter2x. {KEY}", "I logged in with hunter2x.")
    machine.settle(3)
    machine.stop(daemon)
    (machine.dsh / ".env").unlink()
    everything = machine.kept_bytes().decode(errors="replace") + str(provider.requests)
    assert MASK in everything
    assert [secret for secret in (KEY, own, cut[:14], echoed, "SALARY", "hunter2x") if secret in everything] == []


def test_what_the_agent_repeats_in_later_turns_stays_masked_across_a_restart(machine, provider):
    daemon = machine.daemon()
    log = machine.log().turn("Use <private>host heron-nine, run by Okafor</private>. The password is hunter2x.")
    machine.settle(1)
    machine.stop(daemon)
    machine.daemon()
    log.turn("Restart it.", "Told Okafor.", tools=[("bash", {"command": "restart heron-nine hunter2x"}, "ok")])
    machine.settle(2)
    machine.run("--replay", "--redo")
    everything = machine.kept_bytes().decode(errors="replace") + str(provider.requests)
    assert "bash: restart" in everything
    assert [word for word in ("heron", "Okafor", "hunter2x") if word in everything] == []


def test_a_secret_added_by_hand_stays_in_that_file_alone(machine, provider):
    file = machine.write(
        machine.dsh / "memory/deploy.md", f"---\ntitle: Deploy with {KEY}\n---\nThe deploy key is {KEY}\n"
    )
    machine.log().turn("How do I deploy with the deploy key?")
    machine.run("--replay")
    shown = "".join(
        machine.run(*command).stdout for command in (["recall"], ["list"], ["show", "deploy"], ["why", "deploy"])
    )
    file.unlink()
    assert "deploy key is" in shown
    assert KEY not in shown + str(provider.requests)
    assert KEY.encode() not in machine.kept_bytes()


def test_saving_a_secret_is_refused_aloud(machine):
    assert "secret" in machine.run("save", "Key", KEY, code=1).stderr
    assert KEY.encode() not in machine.kept_bytes()


def test_an_index_made_when_masking_knew_less_is_masked_anew(machine):
    machine.write(machine.dsh / "memory/deploy.md", f"Deploy with {KEY}")
    machine.run("list")
    with closing(sqlite3.connect(machine.state / "search.sqlite")) as catalog:
        catalog.executescript(f"UPDATE entries SET body = '{KEY}'; UPDATE maskings SET fingerprint = '1', patterns = 1")
    assert machine.bodies() == {"deploy": f"Deploy with {MASK}"}


@pytest.mark.parametrize("as_list", [False, True])
def test_a_secret_in_a_long_tag_is_refused_before_the_tag_is_cut(app, as_list):
    tag = "x " * 90 + KEY
    with pytest.raises(Refused, match="secret"):
        app.memories.save(app.place(), "Note", "Text.", keywords=[tag] if as_list else tag)
