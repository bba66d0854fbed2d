from tests.chat.talking import chat, store  # noqa: F401
