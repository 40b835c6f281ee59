import copy
import math

import pytest
import torch
from tokenizers.processors import TemplateProcessing

import wug
from tests import tiny
from wug.engine.forward import Shortcut
from wug.engine.kernels import kernels_for
from wug.models.abilities import UNKNOWN_TOKEN, Passage, Unscorable
from wug.models.tokens import known

SHORTCUTS = Shortcut.BATCHES | Shortcut.HEAD | Shortcut.TREE
TEXT = "The keys to the cabinet are here."


@pytest.fixture(scope="module")
def module():
    return tiny.causal()


@pytest.fixture
def causal(module):
    return wug.wrap(module, tiny.byte_tokenizer())


def ids_of(text):
    return tiny.byte_tokenizer()(text).input_ids


def next_probabilities(module, ids):
    with torch.no_grad():
        return module(torch.tensor([ids])).logits[0, -1].double().softmax(-1)


def test_a_uniform_model_gives_minus_n_log_v():
    module = tiny.causal()
    torch.nn.init.zeros_(module.lm_head.weight)
    scores = wug.wrap(module, tiny.byte_tokenizer()).logprobs(tiny.SENTENCES)
    size = math.log(len(tiny.byte_tokenizer()))
    assert scores == pytest.approx([-len(ids_of(text)) * size for text in tiny.SENTENCES])


@pytest.mark.parametrize(("tokenizer_has", "start"), [("adds it", 1), ("omits it", 1), ("none", 2)])
def test_there_is_exactly_one_bos(module, tokenizer_has, start):
    tokenizer = copy.deepcopy(tiny.byte_tokenizer())
    if tokenizer_has == "adds it":
        tokenizer.backend_tokenizer.post_processor = TemplateProcessing("<s> $A", special_tokens=[("<s>", 1)])
    if tokenizer_has == "none":
        tokenizer.bos_token = None
    model = wug.wrap(module, tokenizer)
    assert model.logprob(TEXT) == pytest.approx(tiny.plain_logprob(module, [start, *ids_of(TEXT)]), abs=1e-4)
    assert ("it has no BOS" in model.facts["bos"]) == (tokenizer_has == "none")


def test_bos_and_eos_keys(module, causal):
    assert causal.logprob(TEXT, bos=False) == pytest.approx(tiny.plain_logprob(module, ids_of(TEXT)), abs=1e-4)
    assert causal.logprob(TEXT, eos=True) == pytest.approx(tiny.plain_logprob(module, [1, *ids_of(TEXT), 2]), abs=1e-4)


@pytest.mark.parametrize("whole_words", [False, True])
def test_regions_sum_to_the_sentence(causal, whole_words):
    spans = [(0, 8), (9, 23), (24, len(TEXT)), None]
    *parts, whole = causal.score(Passage(TEXT, span, whole_words=whole_words) for span in spans)
    assert sum(part.total for part in parts) == pytest.approx(whole.total, abs=1e-4)


def test_a_token_that_straddles_the_context_is_scored(module, causal):
    assert len(ids_of(" cabinet")) == 1
    expected = tiny.plain_logprob(module, [1, *ids_of("the cabinet")]) - tiny.plain_logprob(module, [1, *ids_of("the")])
    assert causal.logprob("net", context="the cabi") == pytest.approx(expected, abs=1e-4)


def test_a_word_of_several_tokens_is_corrected_for_its_boundaries(module, causal):
    starts = [index for token, index in tiny.byte_tokenizer().get_vocab().items() if token[0] == "Ġ" or token == "</s>"]
    before, after = [1, *ids_of("The")], [1, *ids_of("The carpet")]
    assert len(after) - len(before) > 1
    raw = tiny.plain_logprob(module, after) - tiny.plain_logprob(module, before)
    boundary = [math.log(next_probabilities(module, ids)[starts].sum()) for ids in (before, after)]
    for _ in range(6):  # First on the plain path, then on the proved one.
        [score] = causal.score([Passage("The carpet is here.", (4, 10), whole_words=True)])
        assert score.total == pytest.approx(raw + boundary[1] - boundary[0], abs=1e-4)


def test_text_that_spells_a_special_token_stays_text(causal):
    [score] = causal.score([Passage("a </s> b")])
    assert 2 not in score.tokens


def test_a_chat_template_is_applied_only_when_asked(module):
    tokenizer = copy.deepcopy(tiny.byte_tokenizer())
    tokenizer.chat_template = "<s>Q: {{ messages[0].content }} A:"
    model = wug.wrap(module, tokenizer)
    assert model.logprob(TEXT) == pytest.approx(tiny.plain_logprob(module, [1, *ids_of(TEXT)]), abs=1e-4)
    [score], prompt = model.score([Passage(" no", context="Why", chat=True)]), [1, *ids_of("Q: Why A:")]
    expected = tiny.plain_logprob(module, prompt + ids_of(" no")) - tiny.plain_logprob(module, prompt)
    assert score.total == pytest.approx(expected, abs=1e-4)


def test_text_past_the_context_is_unscorable_and_never_cut(causal):
    fits, too_long = causal.score(Passage("~" * length) for length in (128, 129))
    assert len(fits.logprobs) == 128
    assert too_long == Unscorable("longer than the model's 128 tokens")


def test_nan_is_an_error():
    module = tiny.causal()
    module.transformer.ln_f.bias.data[0] = math.nan
    with pytest.raises(wug.WugError, match="log-probability of nan"):
        wug.wrap(module, tiny.byte_tokenizer()).logprobs(tiny.SENTENCES)


@pytest.mark.parametrize("rest_of_word", [True, False])
def test_both_plls_match_one_mask_at_a_time(rest_of_word):
    module, tokenizer = tiny.bert("ForMaskedLM"), tiny.wordpiece_tokenizer()
    texts = [*tiny.SENTENCES[:6], "the carpets sing"]
    scores = wug.wrap(module, tokenizer).score(Passage(text, mask_rest_of_word=rest_of_word) for text in texts)
    truth = [tiny.plain_pll(module, tokenizer, text, rest_of_word=rest_of_word) for text in texts]
    assert [score.total for score in scores] == pytest.approx(truth, abs=1e-4)


def test_a_word_of_three_pieces_is_seen_under_three_two_and_one_masks():
    module, masks = tiny.bert("ForMaskedLM"), []
    module.bert.embeddings.word_embeddings.register_forward_pre_hook(
        lambda _, ids: masks.append(int((ids[0] == 4).sum()))
    )
    wug.wrap(module, tiny.wordpiece_tokenizer()).logprob("carpets")
    assert masks == [3, 2, 1]


def test_a_classifier_matches_its_plain_pass_on_texts_and_pairs():
    module = tiny.bert("ForSequenceClassification", id2label={0: "No", 1: "Yes", 2: "Maybe"})
    tokenizer, inputs = tiny.wordpiece_tokenizer(), [(text,) for text in tiny.SENTENCES] + [("a dog", "the keys sing")]
    for texts, prediction in zip(inputs, wug.wrap(module, tokenizer).predict(inputs), strict=True):
        truth = module(**tokenizer(*texts, return_tensors="pt")).logits[0].softmax(-1).tolist()
        assert prediction.probabilities == pytest.approx(
            dict(zip(["no", "yes", "maybe"], truth, strict=True)), abs=1e-5
        )


def test_the_users_model_and_tokenizer_are_left_as_they_were():
    module, tokenizer = tiny.causal().train(), copy.deepcopy(tiny.byte_tokenizer())
    tokenizer.padding_side = "left"
    tokenizer.backend_tokenizer.enable_truncation(3)

    def state():
        layers = [(type(each), each.training, len(each._forward_pre_hooks), *vars(each)) for each in module.modules()]
        return layers, [each.tolist() for each in module.parameters()], tokenizer.backend_tokenizer.to_str()

    before, model = state(), wug.wrap(module, tokenizer)
    scores = model.logprobs(tiny.SENTENCES)
    model.generate("The", max_tokens=2)
    assert state() == before
    assert scores[0] == pytest.approx(tiny.plain_logprob(module.eval(), [1, *ids_of(tiny.SENTENCES[0])]), abs=1e-4)


def test_a_wrapped_model_is_seen_as_it_is_now():
    module = tiny.causal()
    model = wug.wrap(module, tiny.byte_tokenizer())
    model.logprobs(tiny.SENTENCES)
    module.load_state_dict(tiny.causal(seed=1).state_dict())
    assert model.logprobs(tiny.SENTENCES)[0] == pytest.approx(tiny.plain_logprob(module, [1, *ids_of(TEXT)]), abs=1e-4)


def test_tokens_are_placed_in_the_text_and_not_the_context(causal):
    [score] = causal.score([Passage(" to the cabinet", context="The keys")])
    assert score.starts == (1, 4, 8)


@pytest.mark.parametrize("text", ["", "a", "a "])
def test_every_token_of_a_short_text_is_scored(causal, text):
    [score] = causal.score([Passage(text, eos=True)])
    assert len(score.logprobs) == len(ids_of(text)) + 1


def test_with_its_end_scored_a_sentence_needs_only_its_first_words_correction(module, causal):
    ends = [index for token, index in tiny.byte_tokenizer().get_vocab().items() if token[0] != "Ġ"]
    [score] = causal.score([Passage(TEXT, eos=True, whole_words=True)])
    opening = math.log(next_probabilities(module, [1])[ends].sum())
    assert score.total == pytest.approx(causal.logprob(TEXT, eos=True) - opening, abs=1e-4)


def test_the_vocabulary_may_come_in_several_slices(module, monkeypatch):
    monkeypatch.setattr("wug.engine.head.SLICE", 100)
    model = wug.wrap(module, tiny.byte_tokenizer())
    passages = [Passage(text, whole_words=True) for text in tiny.SENTENCES]
    plain = [next(wug.wrap(module, tiny.byte_tokenizer()).score([passage])).total for passage in passages]
    assert [score.total for score in model.score(passages)] == pytest.approx(plain, abs=1e-4)
    assert set(model.backend.runner.proved.values()) <= {SHORTCUTS, SHORTCUTS | Shortcut.KERNELS}
    assert not kernels_for(module, frozen=False) or Shortcut.KERNELS in model.backend.runner.proved[16]


def test_a_space_at_the_end_of_the_context_goes_with_the_text(causal):
    [score] = causal.score([Passage("", context="The ", eos=True)])
    assert len(score.logprobs) == 2


def test_a_start_of_several_tokens_is_the_tokenizers_own(module):
    tokenizer, start = copy.deepcopy(tiny.byte_tokenizer()), [("<pad>", 0), ("</s>", 2)]
    tokenizer.backend_tokenizer.post_processor = TemplateProcessing("<pad> </s> $A", special_tokens=start)
    expected = tiny.plain_logprob(module, [0, 2, *ids_of(TEXT)]) - tiny.plain_logprob(module, [0, 2])
    assert wug.wrap(module, tokenizer).logprob(TEXT) == pytest.approx(expected, abs=1e-4)


def test_boundaries_are_read_at_their_places_without_a_bos(module, causal):
    starts = [index for token, index in tiny.byte_tokenizer().get_vocab().items() if token[0] == "Ġ" or token == "</s>"]
    before, after = ids_of("The keys"), ids_of("The keys to")
    raw = tiny.plain_logprob(module, after) - tiny.plain_logprob(module, before)
    first, second = (math.log(next_probabilities(module, ids)[starts].sum()) for ids in (before, after))
    [score] = causal.score([Passage(TEXT, (9, 11), bos=False, whole_words=True)])
    assert score.total == pytest.approx(raw + second - first, abs=1e-4)


def test_the_end_has_no_boundary_wherever_it_lies_in_the_vocabulary(module):
    tokenizer = copy.deepcopy(tiny.byte_tokenizer())
    tokenizer.eos_token = tokenizer.convert_ids_to_tokens(len(tokenizer) - 1)
    model = wug.wrap(module, tokenizer)
    plain, corrected = model.score(Passage("a a", eos=True, whole_words=each) for each in (False, True))
    assert [one == pytest.approx(other) for one, other in zip(plain.logprobs, corrected.logprobs, strict=True)] == [
        False,
        False,
        True,
    ]


@pytest.mark.parametrize("eos", [False, True])
def test_a_scores_tokens_are_those_of_the_text(causal, eos):
    [score] = causal.score([Passage(TEXT, eos=eos)])
    assert score.tokens == tuple(ids_of(TEXT))


def test_the_unknown_token_is_marked_whatever_its_id():
    assert known([7, 30_000, 30_001], int("30000")) == (7, UNKNOWN_TOKEN, 30_001)


def test_the_end_of_a_long_text_is_scored():
    [score] = wug.wrap(tiny.causal(n_positions=400), tiny.byte_tokenizer()).score([Passage("~" * 300, eos=True)])
    assert len(score.logprobs) == 301


def test_a_token_that_began_in_the_context_starts_at_zero(causal):
    [score] = causal.score([Passage("net are", context="the cabi")])
    assert score.starts == (0, 4)
