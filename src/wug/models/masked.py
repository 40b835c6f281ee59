"""Masked language models, scored by pseudo-log-likelihood (Salazar et al. 2020; Kauf & Ivanova 2023)."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from wug.core.errors import Unloadable, Unsuitable
from wug.engine.plan import Query
from wug.models.abilities import NOTHING_TO_SCORE, Passage, Score, Unscorable
from wug.models.pretrained import Job, Pretrained
from wug.models.tokens import encode, known, select


class MaskedModel(Pretrained):
    task = "masked"
    auto_class = "AutoModelForMaskedLM"
    architectures = ("ForMaskedLM", "ForPreTraining")
    requests_per_step = 512

    def score(self, passages: Sequence[Passage]) -> list[Score | Unscorable]:
        if any(passage.chat for passage in passages):
            raise Unsuitable("a masked model has no chat template")
        encodings = encode(self.network.tokenizer, [each.context + each.text for each in passages], framed=True)
        return self.run(list(map(self._job, passages, encodings)))

    def _job(self, passage: Passage, encoding: Any) -> Job | Unscorable:
        ids, words = encoding.ids, encoding.word_ids
        if refusal := self.too_long(len(ids)):
            return refusal
        indices, starts = select(encoding, passage, passage.context)
        queries = []
        for done, index in enumerate(indices):
            masked = list(ids)
            for later in indices[done:]:
                # A span is one unit, like a word: none of it may give away what comes earlier in it.
                if later == index or (passage.mask_rest_of_word and (passage.span or words[later] == words[index])):
                    masked[later] = self._mask
            queries.append(Query(tuple(masked), [index], [ids[index]]))
        visible = known(ids, self._unknown)
        return Job(queries, lambda values: Score(tuple(values), starts, visible)) if queries else NOTHING_TO_SCORE

    @cached_property
    def _mask(self) -> int:
        if self.network.tokenizer.mask_token_id is None:
            raise Unloadable("the tokenizer has no mask token, so this is not a masked model")
        return int(self.network.tokenizer.mask_token_id)
