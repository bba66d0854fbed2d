"""Settings: the time zone, the language, devices and accounts."""

from playwright.sync_api import expect

from paizhuo_api.service.accounts.players import load_player
from tests.web.browser import button, overflow, tap

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Mobile/15E148 MicroMessenger/8.0"


def token_of(player):
    return player.headers["Authorization"].removeprefix("Bearer ")


def in_use(page, remote):
    return remote.with_token(page.evaluate("JSON.parse(localStorage['paizhuo.token'])"))


def use_key(page, key):
    tap(page, "I already play on another device")
    page.get_by_role("textbox", name="Link or key").fill(key)
    tap(page, "Sign in")


def confirm(page, name):
    page.get_by_role("dialog").last.get_by_role("button", name=name, exact=True).tap()


def test_a_new_account_takes_its_devices_time_zone_and_names_the_device(phone, remote):
    page = phone(timezone_id="Asia/Shanghai", user_agent=IPHONE, locale="zh-CN")
    page.get_by_role("textbox").fill("老张")
    tap(page, "开始")
    page.get_by_role("link", name="设置").tap()
    expect(page.get_by_role("group", name="时区")).to_contain_text("北京时间")
    assert [each["name"] for each in in_use(page, remote).get("/v1/me/tokens")["tokens"]] == ["iPhone · 微信"]
    assert overflow(page) == []


def test_the_time_zone_changes_only_when_it_is_chosen(phone, remote):
    player = remote.sign_up()
    player.patch("/v1/me", {"time_zone": "Asia/Shanghai"})
    page = phone("/#/settings", player, timezone_id="Europe/Berlin")
    zone = page.get_by_role("group", name="Time zone").locator("small")
    page.get_by_role("switch", name="Quiet hours").tap()
    page.get_by_label("From").fill("23:30")
    with page.expect_response("**/v1/me"):
        tap(page, "Save these hours")
    saved = {"time_zone": "Asia/Shanghai", "quiet_hours": {"start": "23:30", "end": "08:00"}}
    assert saved.items() <= player.get("/v1/me").items()
    expect(zone).to_contain_text("Beijing time")

    page.get_by_role("button", name="Use this device").tap()
    expect(zone).to_contain_text("Europe/Berlin")
    tap(page, "Change")
    page.get_by_role("searchbox").fill("new york")
    page.get_by_role("button", name="America/New York").tap()
    expect(zone).to_contain_text("America/New York")
    assert player.get("/v1/me")["time_zone"] == "America/New_York"


def test_the_language_follows_the_account_to_its_other_devices(phone, remote):
    player = remote.sign_up()
    here, there = phone("/#/settings", player), phone("/#/new", player)
    tap(here, "中文")
    expect(here.get_by_role("heading", name="设置")).to_be_visible()
    there.goto("/#/settings")
    expect(there.get_by_role("heading", name="设置")).to_be_visible()

    fresh = phone()
    use_key(fresh, token_of(player))
    expect(fresh.get_by_role("heading", name="我的牌桌")).to_be_visible()


def test_a_device_is_added_renamed_and_signed_out_but_never_the_last(phone, remote):
    player = remote.sign_up()
    page = phone("/#/settings", player)
    tap(page, "Add a device")
    other = phone(user_agent=IPHONE)
    use_key(other, f" {page.get_by_role('textbox', name='Sign-in link').input_value()} ")
    expect(other.get_by_role("heading", name="My tables")).to_be_visible()

    expect(page.get_by_role("dialog")).to_have_count(0)
    page.get_by_role("button", name="iPhone · WeChat").tap()
    page.get_by_role("dialog").get_by_role("textbox").fill("<b>Old phone")
    tap(page, "Rename")
    page.get_by_role("button", name="<b>Old phone").tap()
    tap(page, "Sign it out", "Sign out")
    expect(page.locator(".onward")).to_have_count(1)
    other.reload()
    expect(button(other, "Start")).to_be_visible()

    page.get_by_role("button", name="This one").tap()
    expect(page.get_by_role("dialog")).to_contain_text("would lose this account for good")
    expect(button(page, "Sign it out")).to_have_count(0)


def test_no_account_is_lost_by_adding_switching_a_wrong_key_or_deleting_another(phone, remote):
    mei, lan = remote.sign_up("Mei"), remote.sign_up("Lan")
    page = phone("/#/settings", mei)
    tap(page, "Add another account")
    use_key(page, "pz_wrong")
    expect(page.get_by_role("alert")).to_contain_text("That key is wrong")
    page.get_by_role("textbox", name="Link or key").fill(token_of(lan))
    tap(page, "Sign in")
    page.get_by_role("link", name="Settings").tap()
    tap(page, "Add another account")
    page.get_by_role("dialog").get_by_role("textbox").fill("Guest")
    tap(page, "Make a new account")

    page.get_by_role("link", name="Settings").tap()
    expect(page.get_by_role("button", name="Play as")).to_have_text(["Play as Lan", "Play as Mei"])
    tap(page, "Delete my account")
    confirm(page, "Delete my account")
    expect(button(page, "Start")).to_be_visible()
    tap(page, "Play as Mei")
    page.get_by_role("link", name="Settings").tap()
    expect(page.get_by_label("Your name")).to_have_value("Mei")
    expect(page.get_by_role("button", name="Play as")).to_have_text(["Play as Lan"])


def test_another_tab_follows_a_switch_of_account(phone, remote):
    page = phone("/#/settings", remote.sign_up("Mei"))
    tab = page.context.new_page()
    tab.goto("/#/settings")
    expect(tab.get_by_label("Your name")).to_have_value("Mei")
    tap(page, "Add another account")
    use_key(page, token_of(remote.sign_up("Lan")))
    expect(tab.get_by_label("Your name")).to_have_value("Lan")


def test_a_deletion_that_was_cut_short_is_finished_in_settings(phone, remote, ctx):
    player = remote.sign_up()
    marked = load_player(ctx, player.id)
    marked.deleting = True
    ctx.store.write([marked.put()])
    page = phone("/#/new", player)
    tap(page, "Play bots")
    expect(page.get_by_role("alert")).to_have_text("This account is partly deleted. Finish that in Settings.")
    page.get_by_role("link", name="My tables").tap()
    page.get_by_role("link", name="Settings").tap()
    tap(page, "Finish deleting it")
    expect(button(page, "Start")).to_be_visible()
    assert player.refusal("GET", "/v1/me") == (401, "invalid_token")
