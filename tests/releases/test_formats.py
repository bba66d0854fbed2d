"""Everything stored has a format number and a fixture, so that no change to it can go unnoticed."""

import json
import re
import sqlite3
import zlib
from contextlib import closing, suppress
from functools import cache
from hashlib import sha256

import pytest
from pydantic import BaseModel, ValidationError

from paizhuo.games import GAME_IDS
from paizhuo.table import codec
from paizhuo.table.record import RECORD_FORMAT
from paizhuo.table.vocabulary import VOCABULARY
from paizhuo_api.chat.platforms.discord.interactions import Interaction
from paizhuo_api.local.stores import open_sqlite
from paizhuo_api.notify import jobs
from paizhuo_api.service.errors import NewerFormat
from paizhuo_api.service.tables.table_items import TABLE_SORT_KEY, deal_from, table_from
from paizhuo_api.service.talk.items import ANY_VOICE, VOICE_FORMAT, audio_from
from paizhuo_api.store.sqlite import LAYOUT
from tests.releases.fields import FIELDS, document_kinds, stored_fields
from tests.releases.folders import CURRENT, DATABASE, differences
from tests.support.template import ROOT

NO_FIXTURE = "See tests/releases/README.md."


def reader_of(item):
    """A document is known by reading it back to its own key, so a class may be renamed or moved."""
    if item.key.sort == TABLE_SORT_KEY or item.key.sort.startswith("deal#"):
        return table_from if item.key.sort == TABLE_SORT_KEY else deal_from
    if item.key.sort.startswith(ANY_VOICE):
        return audio_from
    for kind in document_kinds():
        with suppress(ValidationError, NewerFormat):
            if kind.from_item(item).key == item.key:
                return kind.from_item
    pytest.fail(f"Nothing reads {item.key} any more.")


@cache
def read_by(release):
    return [(reader_of(item), item) for item in release.items]


def with_fields(release):
    """A recording has none."""
    return [(read, item) for read, item in read_by(release) if read is not audio_from]


def test_every_item_has_a_format_and_a_newer_one_is_not_read(release):
    for read, item in read_by(release):
        assert item.format >= 1
        with pytest.raises(NewerFormat):
            read(item._replace(format=1000))


def fields_of(item):
    is_deflated = reader_of(item) in (table_from, deal_from)
    return codec._decode(item.body, item.format)[0] if is_deflated else json.loads(item.body)


def test_an_item_that_is_opened_and_written_back_loses_nothing(release):
    for read, item in with_fields(release):
        opened = read(item)
        if read is table_from and opened.deal.number:
            opened.state  # noqa: B018 - so that it is packed again.
        encode = {table_from: codec.encode_table, deal_from: codec.encode_deal}.get(read)
        again = item._replace(body=encode(opened), format=codec.FORMAT) if encode else opened.put().item
        held = read(again._replace(version=item.version)).model_dump(mode="json")
        assert differences(fields_of(item), held, at=item.key.sort) == []


def with_a_field_added(fields, form):
    """The fields once for each of the stored models in them, with an unknown one added to that model."""
    yield fields | {"from_a_later_release": 1}
    for name, value in fields.items():
        for index, each in enumerate(value) if isinstance(value, list) else [(None, value)]:
            inner = getattr(form, name) if index is None else getattr(form, name)[index]
            # An interaction is Discord's own, and is never written back.
            is_ours = isinstance(inner, BaseModel) and not isinstance(inner, Interaction)
            for changed in with_a_field_added(each, inner) if is_ours else ():
                whole = changed if index is None else [*value[:index], changed, *value[index + 1 :]]
                yield fields | {name: whole}


def holding(item, read, fields):
    body = json.dumps(fields).encode()
    if read in (table_from, deal_from):
        deflater = zlib.compressobj(zdict=VOCABULARY)
        body = deflater.compress(body + b"\n") + deflater.flush()
    return item._replace(body=body)


def test_an_unknown_field_anywhere_makes_an_item_newer_rather_than_being_dropped():
    tried = 0
    for read, item in with_fields(CURRENT):
        for fields in with_a_field_added(fields_of(item), read(item)):
            with pytest.raises(NewerFormat):
                read(holding(item, read, fields))
            tried += 1
    assert tried > 2 * len(CURRENT.items)


def test_a_receipt_with_more_in_it_makes_a_table_newer():
    tables = ((item, fields_of(item)) for read, item in with_fields(CURRENT) if read is table_from)
    item, fields = next(each for each in tables if "receipts" in (each[1]["seats"][0] or {}))
    assert table_from(holding(item, table_from, fields)).taken[0].receipts
    fields["seats"][0]["receipts"][0].append(1)
    with pytest.raises(NewerFormat):
        table_from(holding(item, table_from, fields))


def test_no_stored_field_goes_or_changes_its_default_and_each_new_one_is_listed():
    """The list is only ever added to. A field that must change does so with a format and an upgrade."""
    listed = json.loads(FIELDS.read_bytes())
    assert json.loads(json.dumps(stored_fields())) == listed, NO_FIXTURE


def test_every_kind_of_item_has_a_fixture_in_its_present_format():
    kinds = {(kind.from_item, kind.FORMAT) for kind in document_kinds()}
    kinds |= {(table_from, codec.FORMAT), (deal_from, codec.FORMAT), (audio_from, VOICE_FORMAT)}
    assert kinds - {(read, item.format) for read, item in read_by(CURRENT)} == set(), NO_FIXTURE


def test_every_game_and_kind_of_decision_has_a_table_in_mid_deal():
    tables = [table_from(item) for read, item in read_by(CURRENT) if read is table_from]
    kept = {(t.game_id, seat.question.kind) for t in tables for seat in t.taken.values() if seat.question}
    schemas = json.loads((ROOT / "docs/openapi.json").read_bytes())["components"]["schemas"]
    kinds = {
        (game, schema["properties"]["kind"]["const"])
        for game in GAME_IDS
        for name, schema in schemas.items()
        if re.fullmatch(f"{game}.*decision", name.lower()) and "properties" in schema
    }
    assert {game for game, _ in kinds} == set(GAME_IDS)
    assert kept == kinds, NO_FIXTURE


def test_records_deliveries_and_the_file_have_fixtures_in_their_present_formats(tmp_path):
    assert {record["format"] for record in CURRENT.lines("records")} == {RECORD_FORMAT}, NO_FIXTURE
    CURRENT.fill_data_folder(tmp_path)
    with closing(sqlite3.connect(tmp_path / DATABASE)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (LAYOUT,), NO_FIXTURE
        queued = {json.loads(body)["format"] for (body,) in db.execute("SELECT body FROM deliveries")}
    assert queued == {jobs.FORMAT}, NO_FIXTURE


def test_an_old_file_comes_to_have_the_layout_of_a_new_one(release, tmp_path):
    def layout_once_opened(folder):
        open_sqlite(folder).close()
        with closing(sqlite3.connect(folder / DATABASE)) as db:
            columns = "SELECT m.name, c.* FROM sqlite_master m LEFT JOIN pragma_table_info(m.name) c"
            return set(db.execute(columns)), db.execute("PRAGMA user_version").fetchone()

    release.fill_data_folder(tmp_path)
    assert layout_once_opened(tmp_path) == layout_once_opened(tmp_path / "new")


def test_a_newer_release_s_file_is_refused_and_left_as_it_is(tmp_path):
    with closing(sqlite3.connect(tmp_path / DATABASE)) as db:
        db.execute(f"PRAGMA user_version = {LAYOUT + 1}")
    before = (tmp_path / DATABASE).read_bytes()
    with pytest.raises(sqlite3.Error, match="newer release"):
        open_sqlite(tmp_path)
    assert (tmp_path / DATABASE).read_bytes() == before


def test_the_vocabulary_of_format_1_never_changes():
    """Writing the fixtures again would hide a change from every other test."""
    assert sha256(VOCABULARY).hexdigest()[:16] == "ec74e529bbffc1cf"


@pytest.mark.parametrize(
    ("now", "found"),
    [
        ({"a": [{"b": 1, "new": 2}], "new": 3}, []),
        ({"a": [{}]}, ["answer.a[0].b has gone"]),
        ({"a": [{"b": True}]}, ["answer.a[0].b was 1 and is True"]),
        ({"a": []}, ["answer.a was [{'b': 1}] and is []"]),
    ],
)
def test_only_a_new_field_is_no_difference(now, found):
    assert differences({"a": [{"b": 1}]}, now) == found


def test_an_option_that_a_release_did_not_store_has_a_frozen_value(release):
    for read, item in read_by(release):
        if read is table_from:
            table = read(item)
            assert table.all_options.keys() == table.game.forms.options.model_fields.keys(), NO_FIXTURE
