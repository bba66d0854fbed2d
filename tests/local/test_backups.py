"""`paizhuo backup` and `paizhuo restore`, run in this process."""

import gzip
import json
import os
import stat
import sys
from contextlib import closing
from itertools import count

import pytest

from paizhuo_api import wiring
from paizhuo_api.local import backup
from paizhuo_api.local.cli import main
from paizhuo_api.local.folder import Folder
from paizhuo_api.local.stores import open_sqlite
from paizhuo_api.notify import stream_handler
from paizhuo_api.service.context import Context
from paizhuo_api.store.dynamodb import DynamoDbStore
from paizhuo_api.store.interface import Item, Key, Put, Unavailable
from tests.notify.kit import against_bots, take_changes, webhook
from tests.releases.folders import RELEASES
from tests.stack.cloudformation import deployed
from tests.stack.stack import Stack
from tests.support.client import play_hint
from tests.support.template import TABLE_NAME

ON_AWS = "--dynamodb-table", TABLE_NAME


@pytest.fixture
def run(capsys):
    """Gives the status, and all that was printed."""

    def run(*words):
        capsys.readouterr()
        return main(list(map(str, words))), "".join(capsys.readouterr())

    return run


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def store(data):
    with closing(open_sqlite(data)) as store:
        yield store


@pytest.fixture
def playing(api):
    player = api.sign_up("梅")
    webhook(player, "https://example.com/hook")
    return player, against_bots(player)


@pytest.fixture
def file(playing, run, data, tmp_path):
    assert run("backup", tmp_path / "backup.gz", "--data", data)[0] == 0
    return tmp_path / "backup.gz"


def items_in(folder):
    with closing(open_sqlite(folder)) as store:
        return sorted(store.scan())


def test_a_server_moves_to_dynamodb_and_back(run, ctx, store, playing, file, dynamodb, tmp_path):
    player, path = playing
    assert run("restore", file, *ON_AWS)[0] == 0
    there = DynamoDbStore(dynamodb, TABLE_NAME)
    assert sorted(there.scan()) == sorted(store.scan())
    assert list(there.due(2**40)) == list(store.due(2**40)) != []
    wiring.install(Context(there, ctx.settings, ctx.clock))
    cursor = play_hint(player, path)["cursor"]
    status, said = run("backup", file, *ON_AWS)
    assert status == 0 and "kept changing" not in said
    assert run("restore", file, "--data", tmp_path / "back")[0] == 0
    with closing(open_sqlite(tmp_path / "back")) as back:
        assert sorted(back.scan()) == sorted(there.scan()) and back.outbox.due_changes(ctx.now()) == []
        wiring.install(Context(back, ctx.settings, ctx.clock))
        assert play_hint(player, path)["cursor"] > cursor


def test_the_stream_tells_nobody_of_a_restore_and_tells_of_the_next_move(
    run, ctx, playing, file, aws, monkeypatch
):
    queued = []
    monkeypatch.setattr(stream_handler, "enqueue", queued.extend)
    with Stack(deployed(), lambda _, event: stream_handler.handler(event, None), wiring.aws_client) as stack:
        wiring.install(Context(DynamoDbStore(stack.client("dynamodb"), TABLE_NAME), ctx.settings, ctx.clock))
        assert run("restore", file, *ON_AWS)[0] == run("restore", file, *ON_AWS, "--force")[0] == 0
        stack.deliver()
        assert queued == []
        table = play_hint(*playing)
        stack.deliver()
        assert [job.payload["decision"] for job in queued] == [table["decision"]["id"]]


@pytest.mark.parametrize("on_aws", [False, True])
def test_a_store_that_holds_anything_is_replaced_only_by_force(run, ctx, store, data, file, dynamodb, on_aws):
    backed_up = sorted(store.scan())
    target, flags = (DynamoDbStore(dynamodb, TABLE_NAME), ON_AWS) if on_aws else (store, ("--data", data))
    target.write([Put(Item(Key("table#since", "table"), 1, 1, b"?"))])
    before = sorted(target.scan())
    status, said = run("restore", file, *flags)
    assert (status, sorted(target.scan())) == (1, before) and "--force" in said
    assert run("restore", file, *flags, "--force")[0] == 0
    assert sorted(target.scan()) == backed_up
    assert on_aws or take_changes(ctx) == []


def test_an_unfinished_restore_says_so_and_lets_nobody_in(run, file, dynamodb, monkeypatch):
    def throttled(*_):
        raise Unavailable("ThrottlingException")

    monkeypatch.setattr(DynamoDbStore, "restore_over_itself", throttled)
    status, said = run("restore", file, *ON_AWS)
    assert status == 1 and "unfinished" in said and "ThrottlingException" in said
    there = DynamoDbStore(dynamodb, TABLE_NAME)
    assert list(there.scan("table#")) and list(there.scan("token#")) == list(there.due(2**40)) == []


def test_a_running_servers_folder_is_not_restored_to(run, data, file):
    with Folder(data):
        status, said = run("restore", file, "--data", data, "--force")
    assert status == 1 and "Another server is using" in said


def test_a_slip_in_the_flags_is_named_and_makes_no_empty_backup(run, data, file, tmp_path):
    copy = tmp_path / "copy.gz"
    slips = {
        "--region needs": ("--data", data, "--region", "cn-north-1"),
        "takes a URL": ("--dynamodb", "not a url"),
        "No server keeps": ("--dynamodb", "http://127.0.0.1:9", "--data", tmp_path / "elsewhere"),
    }
    for named, flags in slips.items():
        status, said = run("backup", copy, *flags)
        assert (status, named in said, copy.exists()) == (1, True, False), said
    assert "Not a directory" in run("restore", file, "--data", file)[1]


def test_the_file_that_a_server_left_behind_for_dynamodb_is_not_backed_up(run, ctx, data, file):
    with Folder(data) as folder:
        folder.note("http://127.0.0.1:8000", ctx.settings, "http://127.0.0.1:8001")
    status, said = run("backup", file, "--data", data)
    assert status == 1 and "--dynamodb http://127.0.0.1:8001" in said
    assert run("restore", file, "--data", data, "--force")[0] == run("backup", file, "--data", data)[0] == 0


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid() != 0, reason="Only root can give files away.")
def test_what_root_restores_belongs_to_the_folders_owner(run, file, tmp_path):
    (folder := tmp_path / "theirs").mkdir()
    os.chown(folder, 1234, 1234)
    assert run("restore", file, "--data", folder)[0] == 0
    assert {each.stat().st_uid for each in folder.iterdir()} == {1234}


def with_lines(change):
    return lambda packed: gzip.compress(b"".join(change(gzip.decompress(packed).splitlines(keepends=True))))


SPOILED = {
    "empty": (lambda packed: b"", "not a file that"),
    "half": (lambda packed: packed[: len(packed) // 2], "cut short"),
    "all but a byte": (lambda packed: packed[:-1], "cut short"),
    "a changed byte": (lambda packed: packed[:-9] + bytes([packed[-9] ^ 1]) + packed[-8:], "damaged"),
    "a wrong checksum": (lambda packed: packed[:-8] + bytes(4) + packed[-4:], "bytes have been changed"),
    "two in one": (lambda packed: packed * 2, "damaged"),
    "unpacked": (gzip.decompress, "Run gzip"),
    "a database": (lambda packed: b"SQLite format 3\0" + bytes(99), "not a file that"),
    "another archive": (lambda packed: gzip.compress(b'{"format": 1}\n'), "not a file that"),
    "no tail": (with_lines(lambda lines: lines[:-1]), "damaged"),
    "a line lost": (with_lines(lambda lines: lines[:1] + lines[2:]), "should have"),
    "later": (with_lines(lambda lines: [lines[0].replace(b'"format":1', b'"format":2'), b"?"]), "Upgrade"),
}


def test_a_spoiled_or_foreign_file_changes_nothing(run, store, data, file, tmp_path):
    sound, before = file.read_bytes(), sorted(store.scan())
    for name, (spoil, cause) in SPOILED.items():
        file.write_bytes(spoil(sound))
        for folder in data, tmp_path / "new":
            status, said = run("restore", file, "--data", folder, "--force")
            assert status == 1 and cause in said, name
    assert sorted(store.scan()) == before and not (tmp_path / "new").exists()


def test_a_backup_is_of_one_moment_though_moves_go_on(store, playing, tmp_path, monkeypatch, run):
    def scan_amid_moves():
        for item in scan():
            against_bots(playing[0])
            yield item

    scan, before = store.scan, sorted(store.scan())
    monkeypatch.setattr(store, "scan", scan_amid_moves)
    assert backup.back_up(store, tmp_path / "backup.gz", 0).consistent
    assert run("restore", tmp_path / "backup.gz", "--data", tmp_path / "new")[0] == 0
    assert items_in(tmp_path / "new") == before


@pytest.mark.parametrize(("busy_scans", "warned"), [(2, False), (99, True)])
def test_a_dynamodb_table_is_read_until_it_holds_still(
    run, dynamodb, tmp_path, monkeypatch, busy_scans, warned
):
    def scan_then_write(self):
        yield from scan(self)
        if (version := next(versions)) <= busy_scans:
            self.write([Put(Item(Key("busy", "item"), version, 1, b""))])

    scan, versions = DynamoDbStore.scan, count(1)
    monkeypatch.setattr(DynamoDbStore, "scan", scan_then_write)
    for command in ("backup", *ON_AWS), ("restore", "--data", tmp_path / "new"):
        status, said = run(*command, tmp_path / "backup.gz")
        assert (status, "kept changing" in said) == (0, warned)
    assert [item.version for item in items_in(tmp_path / "new")] == [3 if warned else 2]


def test_a_backup_is_private_and_replaces_only_a_backup_and_only_when_whole(run, data, file, monkeypatch):
    def fail(_):
        raise Unavailable("SQLITE_IOERR")

    assert sys.platform == "win32" or stat.S_IMODE(file.stat().st_mode) == 0o600
    for target, folder, cause in (
        (data / "paizhuo.sqlite3", data, "not replaced"),
        (data, data, "not replaced"),
        (data / "no" / "backup.gz", data, "Cannot write"),
        (file, data / "mistyped", "No server keeps"),
    ):
        status, said = run("backup", target, "--data", folder)
        assert status == 1 and cause in said
    before = file.read_bytes()
    monkeypatch.setattr(backup.SqliteStore, "scan", fail)
    assert run("backup", file, "--data", data)[0] == 1
    assert file.read_bytes() == before and sorted(file.parent.iterdir()) == [file, data]


def test_a_stack_is_found_by_its_name(run, file, store, dynamodb):
    stacks = wiring.aws_client("cloudformation")
    template = {
        "Parameters": {"RetentionDays": {"Type": "Number", "Default": "90"}},
        "Resources": {},
        "Outputs": {"TableName": {"Value": TABLE_NAME}, "Url": {"Value": "https://play.example.com"}},
    }
    stacks.create_stack(StackName="backed-up", TemplateBody=json.dumps(template))
    assert run("restore", file, "--stack", "backed-up")[0] == 0
    assert sorted(DynamoDbStore(dynamodb, TABLE_NAME).scan()) == sorted(store.scan())
    stacks.delete_stack(StackName="backed-up")
    status, said = run("backup", file, "--stack", "mistyped")
    assert status == 1 and "does not exist" in said


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_what_each_release_stored_or_backed_up_is_restored_whole(run, release, tmp_path):
    file = release.backup
    if release.version in ("1.0.0", "1.1.0"):  # They had no such command.
        release.fill_data_folder(tmp_path)
        assert run("backup", file := tmp_path / "backup.gz", "--data", tmp_path)[0] == 0
    assert run("restore", file, "--data", tmp_path / "new")[0] == 0
    assert items_in(tmp_path / "new") == sorted(release.items)
