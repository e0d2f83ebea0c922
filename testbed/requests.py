"""Reading the requests that DSH sends to its model."""

import re


def text_in(request):
    """The text of the user's side: prompts, and what plugins added."""
    texts = []
    for message in request.body["messages"]:
        content = message["content"] if message["role"] == "user" else []
        texts += [content] if isinstance(content, str) else [block.get("text", "") for block in content]
    return "\n".join(texts)


def recalled_in(request):
    """distilld's messages, oldest first."""
    return re.findall(r"<distilld-memory>.*?</distilld-memory>", text_in(request), re.DOTALL)
