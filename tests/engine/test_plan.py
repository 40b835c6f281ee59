import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wug.engine.plan import Query, equal_length_batches, even_parts, tree_batches

QUERIES = st.lists(st.lists(st.integers(0, 2), min_size=1, max_size=8), min_size=1, max_size=40).map(
    lambda sequences: [Query(tuple(each), range(len(each)), each) for each in sequences]
)


@settings(derandomize=True, max_examples=150)
@given(QUERIES, st.integers(8, 30), st.integers(1, 100))
def test_each_node_sees_exactly_its_own_prefix(queries, width, budget):
    answered = []
    for batch in tree_batches(queries, budget, width):
        assert len(batch) * max(len(row.tokens) for row in batch) <= max(budget, width)
        for row in batch:
            for index, columns in row.readers:
                answered.append(index)
                for position, column in enumerate(columns):
                    seen = [row.tokens[node] for node in range(column + 1) if column < row.ends[node]]
                    assert (seen, row.depths[column]) == (list(queries[index].tokens[: position + 1]), position)
    assert sorted(answered) == list(range(len(queries)))


@settings(derandomize=True)
@given(QUERIES, st.integers(1, 40))
def test_unpadded_batches_keep_to_the_budget(queries, budget):
    batches = list(equal_length_batches(queries, budget))
    for batch in batches:
        [length] = {len(row.tokens) for row in batch}
        assert len(batch) * length <= max(budget, length)
    assert sum(map(len, batches)) == len({query.tokens for query in queries})


def test_a_shared_prefix_is_computed_once():
    queries = [Query((1, 2, 3, last), [3], [0]) for last in range(5)]
    [[row]] = tree_batches(queries, 100, 50)
    assert len(row.tokens) == 3 + 5


@pytest.mark.parametrize(
    ("count", "sizes"), [(10, [20]), (11, [12, 10]), (12, [12, 12]), (151, [20] * 15 + [2]), (31, [16, 16, 16, 14])]
)
def test_a_few_rows_are_evened_out(count, sizes):
    queries = [Query((first, 0), [1], [0]) for first in range(count)]
    assert [len(row.tokens) for batch in tree_batches(queries, 40, 20) for row in batch] == sizes


@pytest.mark.parametrize(("count", "most", "sizes"), [(7, 3, [2, 2, 3]), (6, 3, [3, 3]), (2, 0, [1, 1]), (0, 5, [])])
def test_parts_are_as_few_and_as_even_as_can_be(count, most, sizes):
    parts = even_parts(list(range(count)), most)
    assert (list(map(len, parts)), [item for part in parts for item in part]) == (sizes, list(range(count)))


def test_a_row_is_filled_to_its_width_whatever_the_ids():
    queries = [Query((int("50000"), int("40000"), last), [2], [0]) for last in range(12)]
    assert [[len(row.tokens) for row in batch] for batch in tree_batches(queries, 12, 8)] == [[8], [8]]


def test_a_batch_holds_only_whole_rows_of_the_budget():
    queries = [Query((first, 0, 0, 0), [3], [0]) for first in range(5)]
    assert [len(batch) for batch in tree_batches(queries, 10, 4)] == [1, 2, 2]


def test_unpadded_batches_are_as_full_as_the_budget_allows():
    queries = [Query((first, 0, 0), [0], [0], source=(0,)) for first in range(6)]
    assert [len(batch) for batch in equal_length_batches(queries, 12)] == [3, 3]
