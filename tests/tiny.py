"""Tiny random transformers models, and tokenizers for them, made on the spot."""

from functools import cache

SENTENCES = [
    "The keys to the cabinet are here.",
    "The keys to the cabinet is here.",
    "The keys are here.",
    "The baker that the nurses trusted sings.",
    "The baker that the nurses trusted sing.",
    "The bakers that the nurse trusted sing.",
    "A dog barks.",
    "No child has ever waited for the carpet, the car or a good film.",
    "a a a b b b .",
]


@cache
def byte_tokenizer():
    from tokenizers import ByteLevelBPETokenizer
    from transformers import PreTrainedTokenizerFast

    trained = ByteLevelBPETokenizer()
    trained.train_from_iterator(
        SENTENCES, 340, min_frequency=2, special_tokens=["<pad>", "<s>", "</s>"], show_progress=False
    )
    return PreTrainedTokenizerFast(tokenizer_object=trained._tokenizer, bos_token="<s>", eos_token="</s>")


@cache
def wordpiece_tokenizer():
    from transformers import BertTokenizer

    words = "the keys to cabinet are is here baker nurse that trusted sing a dog bark car good bad film no ."
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words.split(), "##s", "##pet"]
    return BertTokenizer(vocab={piece: index for index, piece in enumerate(pieces)}, do_lower_case=True)


def built(auto_class, model_type, seed=0, **sizes):
    """Weights are large enough that attending to a wrong token changes the scores a lot."""
    import torch
    import transformers

    torch.manual_seed(seed)
    config = transformers.AutoConfig.for_model(model_type, **{"initializer_range": 0.2, **sizes})
    return getattr(transformers, auto_class).from_config(config).eval()


def causal(seed=0, **sizes):
    sizes = {"n_layer": 2, "n_embd": 32, "n_head": 4, "n_positions": 128, "bos_token_id": 1, "eos_token_id": 2, **sizes}
    return built("AutoModelForCausalLM", "gpt2", seed, vocab_size=len(byte_tokenizer()), **sizes)


def bert(head, seed=0, **more):
    sizes = {"num_hidden_layers": 2, "hidden_size": 32, "num_attention_heads": 4, "intermediate_size": 64}
    return built(f"AutoModel{head}", "bert", seed, vocab_size=len(wordpiece_tokenizer()), **sizes, **more)


def save(module, tokenizer, folder):
    module.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


def plain_logprob(module, ids):
    """The oracle: one sentence, the unmodified model, and the first id as context."""
    import torch

    with torch.no_grad():
        logits = module(input_ids=torch.tensor([ids]), use_cache=False).logits[0, :-1]
    return float(logits.double().log_softmax(-1)[range(len(ids) - 1), ids[1:]].sum())


def plain_pll(module, tokenizer, text, *, rest_of_word=True):
    """The oracle for masked models: one masked copy at a time."""
    import torch

    encoding, total = tokenizer(text), 0.0
    ids, words = encoding.input_ids, encoding.word_ids()
    for index in range(1, len(ids) - 1):
        hidden = [at for at in range(index, len(ids)) if at == index or (rest_of_word and words[at] == words[index])]
        masked = [tokenizer.mask_token_id if at in hidden else token for at, token in enumerate(ids)]
        with torch.no_grad():
            total += float(module(torch.tensor([masked])).logits[0, index].double().log_softmax(-1)[ids[index]])
    return total
