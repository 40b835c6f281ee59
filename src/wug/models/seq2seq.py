"""Encoder-decoder models. The context is the source, and the text is the output, scored with its end."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from wug.core.errors import Unloadable
from wug.engine.plan import Query
from wug.models.abilities import NOTHING_TO_SCORE, Passage, Prompt, Score, Unscorable
from wug.models.generating import Generating
from wug.models.pretrained import Job
from wug.models.tokens import encode, known, select

SENTINEL = "<extra_id_"


class Seq2SeqModel(Generating):
    task = "seq2seq"
    auto_class = "AutoModelForSeq2SeqLM"
    architectures = ("ForConditionalGeneration", "MarianMTModel")

    def score(self, passages: Sequence[Passage]) -> list[Score | Unscorable]:
        return self.run(list(map(self._job, passages)))

    def prompt_tokens(self, prompt: Prompt) -> tuple[int, ...]:
        return tuple(self._encode(prompt.text, framed=True).ids)

    def _job(self, passage: Passage) -> Job | Unscorable:
        source, encoding = self.prompt_tokens(Prompt(passage.context)), self._encode(passage.text, framed=False)
        ids, (indices, starts) = encoding.ids, select(encoding, passage, "")
        visible = known(ids, self._unknown)
        if ends := passage.eos or passage.span is None:
            ids = [*ids, self.network.tokenizer.eos_token_id]
            indices, starts = [*indices, len(visible)], (*starts, len(passage.text))
        if not indices:
            return NOTHING_TO_SCORE
        positions = [index + len(self._start) - 1 for index in indices]
        query = Query((*self._start, *ids)[: positions[-1] + 1], positions, [ids[index] for index in indices], source)
        job = Job([query], lambda values: Score(tuple(values), starts, visible, open_ended=not ends))
        return self.too_long(max(len(source), len(query.tokens))) or job

    def _encode(self, text: str, *, framed: bool) -> Any:
        """The sentinels of an infilling model are the one kind of markup that a text may hold."""
        return encode(self.network.tokenizer, [text], framed=framed, markup=SENTINEL in text)[0]

    @cached_property
    def _start(self) -> tuple[int, ...]:
        """The decoder's start, and the language or BOS token that is forced after it. Neither is scored."""
        stated = self.network.module.generation_config
        if stated.decoder_start_token_id is None:
            raise Unloadable("the model's config states no decoder_start_token_id")
        framed = self._encode("a", framed=True)
        opening = framed.ids[: framed.special_tokens_mask.index(0)]
        forced = opening if stated.forced_bos_token_id is None else [stated.forced_bos_token_id]
        return (stated.decoder_start_token_id, *forced)
