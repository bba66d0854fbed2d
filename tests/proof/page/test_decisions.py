"""The decisions that a random deal may not bring, from arranged positions."""

from playwright.sync_api import expect

from tests.support.client import seated
from tests.table.positions import CLAIM_POSITION, UP_TO_THE_DISCARD, discard
from tests.web.browser import WUSHIK, address_of, button, play, select, selected, send, stage, tap, tap_in

_DEALT = "8p 8p 8p 8p 2m 3m 4m 6m 7m 8m 8m 1m 9m 7z"
KONG_POSITION = CLAIM_POSITION | {"phase": "stakes", "hands": [_DEALT.split(), *CLAIM_POSITION["hands"][1:]]}


def test_burying_calling_spilling_and_a_gift(phone, remote, ctx):
    path, players = seated(remote, 5, "shengji", options={"friends": True})
    hands = [["C3"], ["C3"], ["CA"], ["C4"], ["C6"]]
    position = {"phase": "bury", "levels": list("47272"), "trump": "H", "dealer": 0, "hands": hands}
    stage(ctx, path, position | {"kitty": ["D3"], "points": [0, 0, 0, 0, 30]})

    dealer = phone(address_of(path), players[0])
    select(dealer, ["D3"])
    assert send(dealer, "[data-action=bury]") == {"type": "bury", "cards": ["D3"]}
    tap(dealer, "king of spades", "ace of clubs", "2nd", "1st")
    assert send(dealer, "[data-action=call]") == {"type": "call", "friends": [{"card": "CA", "nth": 1}]}
    dealer.get_by_role("group", name="Offer to a winner").get_by_role("button", name="Player 2").tap()
    assert send(dealer, "[data-action=spill]") == {"type": "spill", "to": 2}

    friend = phone(address_of(path), players[2])
    expect(friend.locator(".prompt")).to_contain_text("Player 0 offers you")
    assert send(friend, "[data-action=accept]") == {"type": "accept"}


def test_declaring_trump(phone, remote, ctx):
    path, players = seated(remote, 4, "shengji")
    hands = [["H2", "H2", "S2"], ["S3", "S4", "S5"], ["C3", "C4", "C5"], ["D3", "D4", "D5"]]
    position = {"phase": "declare", "levels": list("2222"), "first": 0, "dealer": None, "kitty": []}
    stage(ctx, path, position | {"hands": hands})
    page = phone(address_of(path), players[0])
    tap(page, "2 of hearts 2 of hearts")
    assert send(page, "[data-action=declare]") == {"type": "declare", "cards": ["H2", "H2"]}
    expect(page.locator(".prompt > p")).to_have_text("Waiting for the others")


def test_claiming_a_discard(phone, remote, ctx):
    path, players = seated(remote, 4, "lanzhou", orders={"win": False})
    stage(ctx, path, CLAIM_POSITION, [*UP_TO_THE_DISCARD, (0, discard("5p"))])
    for seat, claim in [(2, "pung"), (1, "win")]:
        page = phone(address_of(path), players[seat])
        expect(page.locator(".dock .buttons button")).to_have_text(["Hint", "Pass", claim.title()])
        assert send(page, f"[data-action={claim}]") == {"type": claim}
    expect(page.locator(".recap")).to_contain_text("You won on")


def test_claiming_a_kong(phone, remote, ctx):
    path, players = seated(remote, 4, "lanzhou")
    first, second, *others = CLAIM_POSITION["hands"]
    hands = [["8p", *first[1:]], ["8p", "8p", "8p", *second[3:]], *others]
    stage(ctx, path, CLAIM_POSITION | {"hands": hands}, [*UP_TO_THE_DISCARD[:4], (0, discard("8p"))])
    kong = {"type": "kong", "tile": "8p"}
    assert tap_in(phone(address_of(path), players[1]), kong) == kong


def test_staking_throwing_a_kong_and_declaring_ready(phone, remote, ctx):
    path, [player] = seated(remote, 1, "lanzhou", bots=3)
    stage(ctx, path, KONG_POSITION)
    page = phone(address_of(path), player)
    tap(page, "run 4 with everyone, for good")
    assert send(page, "[data-action=stake]") == {"type": "stake", "run": True}
    select(page, ["1m", "9m"])
    expect(button(page, "Throw 2")).to_be_disabled()
    tap(page, "red dragon")
    assert sorted(send(page, "[data-action=throw]")["tiles"]) == ["1m", "7z", "9m"]
    assert send(page, "[data-action=kong]") == {"type": "kong", "tile": "8p"}
    tap(page, "2 dots may declare")
    assert send(page, "text=/^Declare$/") == discard("2p", ready=True)


def test_a_refusal_is_explained_and_hints_go_through_the_plays(phone, remote, ctx):
    path, players = seated(remote, 4)
    stage(ctx, path, WUSHIK, [(0, play("S3", "H3"))])
    page = phone(address_of(path), players[1], locale="zh-CN")
    select(page, ["D5", "D9"])
    tap(page, "出牌")
    refusal = {"decision": "1", "action": play("D5", "D9")}
    problem = players[1].problem("POST", f"{path}/actions", refusal, {"Accept-Language": "zh"})
    expect(page.get_by_role("alert")).to_have_text(problem["detail"])

    hinted = set()
    for _ in range(3):
        tap(page, "提示")
        page.wait_for_selector(".dock[aria-busy=false] .suggested")
        hinted.add(frozenset(selected(page)))
    assert hinted >= {frozenset({"C5#0", "D5#0"}), frozenset({"C9#0", "D9#0"})}


def test_a_move_is_planned_and_orders_are_given(phone, remote, ctx):
    path, players = seated(remote, 4)
    stage(ctx, path, WUSHIK)
    page = phone(address_of(path), players[1])
    select(page, ["D9"])
    tap(page, "Play these on my turn")
    expect(button(page, "Cancel the plan")).to_be_visible()
    players[0].post(f"{path}/actions", {"decision": "1", "action": play("S4")})
    assert players[1].get(path)["state"]["played"][1] == ["D9"]

    tap(page, "Table menu")
    page.get_by_role("switch", name="Let the bot play on").tap()
    tap(page, "Close")
    expect(page.locator(".prompt > p")).to_have_text("The bot is playing for you.")
    assert players[1].get(f"{path}/orders")["autoplay"]
    tap(page, "Take over")
    expect(page.locator(".prompt > p")).to_have_text("Waiting for Player 2")
    assert not players[1].get(f"{path}/orders")["autoplay"]


def test_the_moves_since_the_last_look_are_listed(phone, remote, ctx):
    path, players = seated(remote, 4)
    stage(ctx, path, WUSHIK)
    page = phone(address_of(path), players[3])
    page.get_by_role("link", name="My tables").tap()
    expect(page.get_by_role("heading", name="Waiting for others")).to_be_visible()
    for player, action in zip(players, [play("S4"), play("D9"), {"type": "pass"}], strict=False):
        player.post(f"{path}/actions", {"decision": "1", "action": action})

    page.tap(".entry")
    page.get_by_role("button", name="3 new").tap()
    news = page.locator("dialog section", has_text="Since you last looked").get_by_role("listitem")
    expect(news).to_have_text(["Player 2 passed", "Player 1 played 9", "Player 0 played 4"])


def test_a_move_is_made_by_keyboard_alone(phone, remote, ctx):
    path, players = seated(remote, 4)
    stage(ctx, path, WUSHIK)
    page = phone(address_of(path), players[0], has_touch=False, is_mobile=False)
    page.wait_for_selector(".dock")
    for _ in range(10):
        page.keyboard.press("Tab")
        if page.locator(".dock .slot:focus").count():
            break
    for key in ["End", "Space", "ArrowLeft", "Space", "Tab", "Tab"]:
        page.keyboard.press(key)
    expect(button(page, "Play")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".unseen[role=log]")).to_have_text("You played 33")
    assert players[0].get(path)["state"]["hand"] == ["S4", "SK"]
    expect(button(page, "king of spades")).to_be_focused()


def test_a_slide_along_the_hand_selects_the_cards_that_it_passes(phone, remote, ctx):
    path, players = seated(remote, 4)
    stage(ctx, path, WUSHIK)
    page = phone(address_of(path), players[0])
    for expected in {"S4#0", "S3#0", "H3#0"}, set():
        page.hover('.dock .slot[data-key="S4#0"]', position={"x": 5, "y": 30})
        page.mouse.down()
        page.locator(".dock .slot").last.hover()
        page.mouse.up()
        assert selected(page) == expected


def test_a_hand_that_cannot_throw_is_told_which_tiles_it_lacks(phone, remote, ctx):
    path, players = seated(remote, 4, "lanzhou", options={"throw_dragons": False})
    hands = CLAIM_POSITION["hands"]
    without_winds = [tile.replace("1z", "3p") for tile in hands[1]]
    stage(ctx, path, CLAIM_POSITION | {"hands": [hands[0], without_winds, *hands[2:]]})
    page = phone(address_of(path), players[1], locale="zh-CN")
    expect(page.locator(".prompt")).to_contain_text("幺、九和风牌不到三张，甩不了")
