"""Left-to-right language models."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from wug.core.errors import Unloadable, Unsuitable
from wug.engine.plan import WORD_CONTINUES, WORD_STARTS, Query
from wug.models.abilities import NOTHING_TO_SCORE, Passage, Prompt, Score, Unscorable
from wug.models.generating import Generating
from wug.models.pretrained import Job
from wug.models.tokens import encode, known, select

SPACE_MARKS = ("Ġ", "▁", " ")


class CausalModel(Generating):
    task = "causal"
    auto_class = "AutoModelForCausalLM"
    architectures = ("ForCausalLM", "LMHeadModel")

    def score(self, passages: Sequence[Passage]) -> list[Score | Unscorable]:
        if not self.runner.looks_only_left:
            raise Unloadable("this model sees later tokens, so it is not causal; try --model-task=masked")
        contexts = ["" if passage.chat else passage.context for passage in passages]
        texts = [context + passage.text for context, passage in zip(contexts, passages, strict=True)]
        if any(passage.whole_words for passage in passages):
            self.runner.use_word_starts(self._word_starts, self._end)
        return self.run(list(map(self._job, passages, contexts, encode(self.network.tokenizer, texts, framed=False))))

    def describe(self) -> dict[str, str]:
        tokenizer = self.network.tokenizer
        start = "".join(tokenizer.convert_ids_to_tokens(self._start))
        borrowed = tokenizer.bos_token_id is None and self._start == (self._end,)
        return super().describe() | {"bos": f"{start} (its EOS, for it has no BOS)" if borrowed else start}

    def prompt_tokens(self, prompt: Prompt) -> tuple[int, ...]:
        if prompt.chat and self.network.tokenizer.chat_template:
            return self._chat(prompt.text)
        return (*self._start, *self.token_ids([prompt.text])[0])

    def _job(self, passage: Passage, context: str, encoding: Any) -> Job | Unscorable:
        before = self._chat(passage.context) if passage.chat else self._start if passage.bos else ()
        ids = encoding.ids
        indices, starts = select(encoding, passage, context)
        if not before and indices[:1] == [0]:
            indices, starts = indices[1:], starts[1:]
        if not indices and not (passage.eos and (before or ids)):
            return NOTHING_TO_SCORE
        ends = passage.eos and (not indices or indices[-1] == len(ids) - 1)
        if ends:
            ids, indices, starts = [*ids, self._end], [*indices, len(ids)], (*starts, len(passage.text))
        shift = len(before) - 1
        positions, targets = [index + shift for index in indices], [ids[index] for index in indices]
        terms = self._boundary_terms(ids, indices) if passage.whole_words else []
        positions += [index + shift for index, *_ in terms]
        targets += [target for _, target, *_ in terms]
        tokens = (*before, *ids)[: max(positions) + 1]
        visible = known(ids[: len(ids) - ends], self._unknown)

        def finish(values: list[float]) -> Score:
            for (*_, owner, sign), mass in zip(terms, values[len(indices) :], strict=True):
                values[owner] += sign * mass
            return Score(tuple(values[: len(indices)]), starts, visible, open_ended=not (ends or passage.whole_words))

        return self.too_long(len(tokens)) or Job([Query(tokens, positions, targets)], finish)

    def _boundary_terms(self, ids: list[int], indices: list[int]) -> list[tuple[int, int, int, int]]:
        """Pimentel & Meister (2024): P(word) = P(tokens) * P(boundary after) / P(boundary before).

        Each term is the index of the token whose prediction holds a mass, the class of that mass, the scored token
        that it corrects, and its sign.
        """
        terms = []
        for owner, index in enumerate(indices):
            if ids[index] == self._end:
                continue
            if ids[index] in self._word_starts:
                terms.append((index, WORD_STARTS, owner, -1))
            elif index == 0:
                terms.append((index, WORD_CONTINUES, owner, -1))
            if index + 1 == len(ids) or ids[index + 1] in self._word_starts:
                terms.append((index + 1, WORD_STARTS, owner, 1))
        return terms

    def _chat(self, message: str) -> tuple[int, ...]:
        if not self.network.tokenizer.chat_template:
            raise Unsuitable("the model has no chat template")
        return self.chat_tokens(message)

    @cached_property
    def _start(self) -> tuple[int, ...]:
        """Exactly one start: what the tokenizer itself puts first, or else its BOS, or else its EOS."""
        tokenizer = self.network.tokenizer
        [framed] = encode(tokenizer, ["a"], framed=True)
        if added := framed.ids[: framed.special_tokens_mask.index(0)]:
            return tuple(added)
        return (self._end if tokenizer.bos_token_id is None else tokenizer.bos_token_id,)

    @cached_property
    def _end(self) -> int:
        tokenizer = self.network.tokenizer
        for token in (tokenizer.eos_token_id, tokenizer.sep_token_id):
            if token is not None:
                return int(token)
        raise Unloadable("the tokenizer has no token for the end of a text; set its eos_token")

    @cached_property
    def _word_starts(self) -> frozenset[int]:
        vocabulary = self.network.tokenizer.get_vocab()
        marked = frozenset(index for token, index in vocabulary.items() if token.startswith(SPACE_MARKS))
        starts = marked or frozenset(index for token, index in vocabulary.items() if not token.startswith("##"))
        return starts - {self._end}
