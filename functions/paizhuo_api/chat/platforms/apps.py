"""Each platform is an app, with a fixed id and no key until the operator gives it one."""

from paizhuo_api.service.accounts.app_items import App
from paizhuo_api.service.accounts.apps import app_exists
from paizhuo_api.service.context import Context
from paizhuo_api.service.ids import digest
from paizhuo_api.service.retry import create

APP_IDS = {name: digest(f"platform {name}")[:16] for name in ("telegram", "discord", "qq")}
"""Players' ids are derived from these, so they can never change."""


def make_app_once(ctx: Context, platform: str) -> None:
    if not app_exists(ctx, APP_IDS[platform]):
        create(ctx, App(id=APP_IDS[platform], name=platform, created_at=ctx.now()), list)
