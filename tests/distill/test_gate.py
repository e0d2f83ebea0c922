"""Telling an answer that stops to ask from one that is finished."""

import pytest

from distilld.distill.gate import asks_for_input


@pytest.mark.parametrize(
    "answer",
    [
        "Which database do you want to use?",
        "Before I can start I need more information. Which database do you want to use?",
        "I found two config files. Should I edit the first or the second?",
        "Please provide the path to the schema.",
        "Could you tell me the name of the bucket?",
        "I need a few details:\n1. Which region?\n2. How many replicas?",
        "Do you want me to delete the old tables?",
        "This will drop the production table. Are you sure?",
        "I can't continue without the API host. Let me know which one to use.",
        "请告诉我要部署到哪个环境？",
        "你想用 MySQL 还是 PostgreSQL？",
        "开始之前我需要确认两点：\n1. 目标分支\n2. 是否保留旧数据",
        "请提供数据库的地址。",
        "Which port should I use? The default is 8080.",
        "你想用哪个数据库？我推荐 PostgreSQL。",
        "This will drop the users table. Proceed?",
        "I can't find that file. Did you mean src/app.py?",
        "请提供报错信息。这样我才能定位问题。",
        "I can't reach the staging host. Connect to the VPN and tell me when it is up.",
        "Which branch is the release? There are three, so I'll wait for your answer.",
        "There are two schemas. Which would you like?",
        "有两个分支。要我用 main 还是 dev？",
        "没找到你说的配置文件，麻烦发我一下路径。",
    ],
)
def test_it_asks(answer):
    assert asks_for_input(answer)


@pytest.mark.parametrize(
    "answer",
    [
        "Staging listens on port 8443.",
        "The tests pass now. Would you like me to commit this?",
        "Done. Anything else?",
        "I moved the retries to settings.py. Let me know if you want other values.",
        "Why did it fail? The cache was stale, so I cleared it.",
        "Use this:\n```js\nconst a = b ? c : d?\n```",
        "You need to restart the server before the change applies.",
        "已经改成使用 pnpm。还有其他需要吗？",
        "修复完成，测试全部通过。需要我提交吗？",
        "好的，以后所有代码注释都使用中文。",
        "Noted, I'll use pnpm from now on. What should we work on next?",
        "好的，已记住：以后都用 pnpm。接下来做什么？",
        "Fixed. Would you like me to add tests or docs?",
        "Done. Please confirm it works on your side.",
        "修复完成，请确认效果。",
        "原因是锁没释放，导致任务无法继续。",
        "表单为空时会提示「请提供收货地址」。",
        "Merged. What's next?",
        "The port is 8443. Should I put that in the README too?",
        "端口是 8443。需要写进文档吗？",
        "改完了，还有别的要改吗？",
        "The notes are drafted. Tell me if they are too long and I'll cut them.",
        "It uses port 8443. I can't check the firewall from here.",
    ],
)
def test_it_is_finished(answer):
    assert not asks_for_input(answer)
