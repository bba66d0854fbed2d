"""What template.yaml tells the functions about notices. Each comes from the variable PAIZHUO_<NAME>."""

import os
from typing import NamedTuple


class NoticeSettings(NamedTuple):
    queue_url: str = ""
    """The deliveries' queue, except in the experts' function, where it is that function's own."""
    expert_queue_url: str = ""
    push_contact: str = "mailto:paizhuo@example.com"
    """Whom a Web Push service may contact about this server. Some refuse a push that names nobody."""
    apns_application: str = ""
    apns_sandbox_application: str = ""
    fcm_application: str = ""

    def application(self, platform: str) -> str:
        """The ARN of the platform application, if any, by SNS's name for the platform."""
        return {
            "APNS": self.apns_application,
            "APNS_SANDBOX": self.apns_sandbox_application,
            "GCM": self.fcm_application,
        }[platform]


def notice_settings() -> NoticeSettings:
    given = {name: os.environ.get(f"PAIZHUO_{name.upper()}") for name in NoticeSettings._fields}
    return NoticeSettings(**{name: value for name, value in given.items() if value})
