"""Angluin's L*, on AALpy's observation table, with each round of questions put to the model as one batch."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from aalpy.learning_algs.deterministic.CounterExampleProcessing import rs_cex_processing
from aalpy.learning_algs.deterministic.ObservationTable import ObservationTable

from wug.analysis.acceptors import Verdicts
from wug.language.formal.dfa import Dfa

Oracle = Callable[[Dfa], str | None]
"""Gives a string on which the model and a hypothesis differ, if it finds one."""
Word = tuple[str, ...]


class TooManyStates(Exception):
    pass


def hypotheses(verdicts: Verdicts, alphabet: str, oracles: Sequence[Oracle], max_states: int) -> Iterator[Dfa]:
    """Ever larger automata. It ends, having converged, when no oracle can fault the last one."""
    teacher = _Teacher(verdicts)
    table = _BatchedTable(list(alphabet), teacher, "dfa")
    table.update_obs_table()
    counterexample = None
    while True:
        while rows := table.get_rows_to_close("shortest_first"):
            table.S += rows
            if len(table.S) > max_states:
                raise TooManyStates
            table.update_obs_table(s_set=[(*row, symbol) for row in rows for symbol in alphabet])
        learned = table.gen_hypothesis()
        hypothesis = Dfa.explore(
            alphabet, learned.initial_state, lambda state, symbol: state.transitions[symbol], lambda x: x.is_accepting
        )
        # One counterexample may take several suffixes to explain.
        if counterexample is None or verdicts.contradicting(hypothesis, [counterexample]) is None:
            yield hypothesis
            counterexample = next((found for ask in oracles if (found := ask(hypothesis)) is not None), None)
            if counterexample is None:
                return
        verdicts.check_time()
        suffixes = rs_cex_processing(teacher, tuple(counterexample), learned, suffix_closedness=False)
        table.E += [suffix for suffix in suffixes if suffix not in table.E]
        table.update_obs_table(e_set=suffixes)


class _Teacher:
    def __init__(self, verdicts: Verdicts) -> None:
        self.verdicts = verdicts

    def query(self, word: Word) -> list[bool]:
        """AALpy reads only the last output of a query."""
        return self.verdicts(["".join(word)])


class _BatchedTable(ObservationTable):  # type: ignore[misc]
    def update_obs_table(self, s_set: Any = None, e_set: Any = None) -> None:
        rows, suffixes = s_set or [*self.S, *self.s_dot_a()], e_set or self.E
        self.sul.verdicts(["".join(row + suffix) for row in rows for suffix in suffixes])
        super().update_obs_table(s_set, e_set)
