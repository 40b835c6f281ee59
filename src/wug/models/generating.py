"""What causal and encoder-decoder models share: completing prompts."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from wug.models.abilities import Completion, Prompt, Unscorable
from wug.models.network import StoredNetwork
from wug.models.pretrained import Pretrained
from wug.models.tokens import encode

if TYPE_CHECKING:
    from wug.engine.generation import Decoder

PLACEHOLDER = "\ue000"


class Generating(Pretrained):
    @cached_property
    def tasks(self) -> frozenset[str]:
        return frozenset({self.task, *["chat"] * (self.settings.task == "chat" or self._has_chat_template())})

    @cached_property
    def decoder(self) -> "Decoder":
        from wug.engine.generation import Decoder

        return Decoder(self.network.module, frozen=self.network.frozen)

    def prompt_tokens(self, prompt: Prompt) -> tuple[int, ...]:
        raise NotImplementedError

    def complete(self, prompts: Sequence[Prompt]) -> list[Completion | Unscorable]:
        module, tokens = self.network.module, {prompt: self.prompt_tokens(prompt) for prompt in prompts}
        continues = not module.config.is_encoder_decoder
        answers: dict[Prompt, Completion | Unscorable] = {}
        for limit in {prompt.max_tokens for prompt in prompts}:
            room = limit - 1 if continues else 0
            asked = {each: self.too_long(len(tokens[each]) + room) for each in prompts if each.max_tokens == limit}
            answers |= {prompt: refusal for prompt, refusal in asked.items() if refusal}
            fitting = [prompt for prompt, refusal in asked.items() if not refusal]
            replies = self.decoder.generate([tokens[each] for each in fitting], limit)
            for prompt, reply in zip(fitting, replies, strict=True):
                answers[prompt] = Completion(self._decode(reply, after=tokens[prompt] if continues else ()))
        return [answers[prompt] for prompt in prompts]

    def chat_tokens(self, message: str) -> tuple[int, ...]:
        """A user's message in the chat template, ready for the reply."""
        tokenizer = self.network.tokenizer

        def rendered(content: str) -> str:
            turn = [{"role": "user", "content": content}]
            return str(tokenizer.apply_chat_template(turn, tokenize=False, add_generation_prompt=True))

        parts = [(rendered(message), True)]
        if any(token.special and token.content in message for token in tokenizer.added_tokens_decoder.values()):
            # The template's special tokens are markup; the same characters in the message are text.
            before, _, after = rendered(PLACEHOLDER).partition(PLACEHOLDER)
            parts = [(before, True), (message, False), (after, True)]
        encodings = (encode(tokenizer, [text], framed=False, markup=markup)[0] for text, markup in parts)
        return tuple(token for encoding in encodings for token in encoding.ids)

    def _has_chat_template(self) -> bool:
        """A checkpoint's files tell, which spares a cached run the loading of its tokenizer."""
        if not isinstance(self.network, StoredNetwork):
            return bool(self.network.tokenizer.chat_template)
        folder = self.network.checkpoint.folder
        stated = any(b'"chat_template": "' in path.read_bytes() for path in folder.glob("tokenizer_config.json"))
        return stated or any(folder.glob("chat_template.*"))

    def _decode(self, reply: Sequence[int], after: Sequence[int]) -> str:
        """Decoded alone, a reply can lose the space that separates it from the prompt."""
        before, whole, alone = self.network.tokenizer.batch_decode(
            [after, [*after, *reply], reply], skip_special_tokens=True, clean_up_tokenization_spaces=False
        )
        return str(whole[len(before) :] if whole.startswith(before) else alone)
