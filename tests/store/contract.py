"""What every store must do. A store inherits it by subclassing StoreContract and giving a `store` fixture."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from paizhuo_api.store.interface import Check, Conflict, Delete, Item, Key, Put, shard_of

A, B, C = Key("p", "a"), Key("p", "b"), Key("q", "a")


def item(key, version=1, body=b"body", **times):
    return Item(key, version, 1, body, **times)


def sort_keys(items):
    return [each.key.sort for each in items]


class StoreContract:
    def test_an_item_comes_back_as_it_was_written(self, store):
        written = Item(Key("牌桌 '%_", "座\\位"), 1, 7, bytes(range(256)), wake_at=5, expires_at=2**33)
        store.write([Put(written)])
        assert store.get(written.key) == written
        assert store.get(A) is None

    def test_a_put_lands_only_over_the_version_before_it(self, store):
        with pytest.raises(Conflict):
            store.write([Put(item(A, 2))])
        store.write([Put(item(A, 1))])
        for version in 1, 3:
            with pytest.raises(Conflict):
                store.write([Put(item(A, version, b"wrong"))])
        store.write([Put(item(A, 2, b"right"))])
        assert store.get(A) == item(A, 2, b"right")

    def test_a_first_put_may_start_at_any_version(self, store):
        store.write([Put(item(A, 2**40), is_first=True)])
        with pytest.raises(Conflict):
            store.write([Put(item(A, 2**40 + 1, b"wrong"), is_first=True)])
        store.write([Put(item(A, 2**40 + 1))])
        assert store.get(A) == item(A, 2**40 + 1)

    def test_a_delete_needs_a_version_only_if_it_names_one(self, store):
        store.write([Put(item(A)), Put(item(B))])
        for wrong in Delete(A, 2), Delete(C, 1):
            with pytest.raises(Conflict):
                store.write([wrong])
        for right in Delete(A, 1), Delete(B), Delete(C):
            store.write([right])
        assert store.get_many([A, B, C]) == []

    @pytest.mark.parametrize("spoiler", [Check(A, 2), Check(C, 1), Delete(A, 2), Put(item(A))])
    def test_a_transaction_is_all_or_nothing(self, store, spoiler):
        store.write([Put(item(A))])
        with pytest.raises(Conflict):
            store.write([Put(item(B)), spoiler])
        assert store.get_many([A, B]) == [item(A)]

    def test_a_check_writes_nothing(self, store):
        store.write([Put(item(A))])
        store.write([Check(A, 1), Put(item(B))])
        store.write([])
        assert sorted(store.get_many([A, B])) == [item(A), item(B)]

    def test_many_items_are_fetched_past_the_size_of_a_batch(self, store):
        keys = [Key(f"p{number}", "a") for number in range(130)]
        store.write([Put(item(key)) for key in keys[:3]])
        store.write([Put(item(key)) for key in keys[-3:]])
        assert {each.key for each in store.get_many([*keys, keys[0]])} == {*keys[:3], *keys[-3:]}
        assert store.get_many([]) == []

    def test_a_query_pages_through_one_prefix_in_either_direction(self, store):
        sorts = ["a", "b#1", "b#2", "b#3", "b#牌", "b$", "c"]
        store.write([Put(item(Key("p", sort))) for sort in sorts] + [Put(item(Key("q", "b#0")))])
        assert sort_keys(store.query("p", "b#", limit=9)) == sorts[1:5]
        assert sort_keys(store.query("p", "b#", limit=2, after="b#1")) == ["b#2", "b#3"]
        assert sort_keys(store.query("p", "b#", limit=9, after="b#15")) == sorts[2:5]
        assert sort_keys(store.query("p", "b#", limit=2, reverse=True)) == ["b#牌", "b#3"]
        assert sort_keys(store.query("p", "b#", limit=9, after="b#3", reverse=True)) == ["b#2", "b#1"]
        assert sort_keys(store.query("p", "", limit=9)) == sorts
        assert store.query("p", "_", limit=9) == []

    def test_due_lists_what_has_come_earliest_first(self, store):
        keys = [Key(f"p{number}", "a") for number in range(20)]
        store.write(
            [Put(item(key, wake_at=100 - number)) for number, key in enumerate(keys)] + [Put(item(A))]
        )
        assert list(store.due(95)) == keys[:4:-1]
        store.write([Put(item(keys[19], 2)), Put(item(keys[18], 2, wake_at=200)), Delete(keys[17])])
        assert list(store.due(95)) == keys[16:4:-1]
        assert list(store.due(95, [0, 3])) == [key for key in keys[16:4:-1] if shard_of(key) in (0, 3)]

    def test_of_racing_writes_one_lands(self, store):
        def lands(number):
            try:
                store.write([Put(item(A, 1, bytes([number])))])
            except Conflict:
                return False
            return True

        with ThreadPoolExecutor(8) as pool:
            landed = list(pool.map(lands, range(8)))
        assert sum(landed) == 1
        assert store.get(A).body == bytes([landed.index(True)])

    def test_a_scan_lists_a_prefix_of_partitions_and_lets_its_reader_write(self, store):
        items = [item(A, wake_at=1), item(B, expires_at=2), item(Key("p牌", "a")), item(C)]
        store.write(list(map(Put, items)))
        assert sorted(store.scan()) == items
        for each in store.scan("p"):
            store.write([Delete(each.key, each.version)])
        assert list(store.scan()) == [item(C)]
