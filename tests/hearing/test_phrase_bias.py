from assistant.hearing.local.phrase_bias import BONUS_PER_TOKEN, LARGEST_BONUS, PhraseBias

SPACE = 0


def earned(phrases, tokens):
    """Tokens from 100 go on with the word before them."""
    bias, prefix, total = PhraseBias(phrases), (), 0
    for token in [*tokens, SPACE]:
        prefix, bonus = bias.step(prefix, token, inside_word=token >= 100)
        total += bonus
    return total


def test_a_whole_phrase_keeps_its_bonus():
    assert earned([[1, 100]], [9, 1, 100]) == 2 * BONUS_PER_TOKEN


def test_the_bonus_of_a_long_phrase_is_capped():
    assert earned([range(1, 20)], range(1, 20)) == LARGEST_BONUS


def test_an_unfinished_phrase_earns_nothing():
    assert earned([[1, 100, 101]], [1, 100]) == 0


def test_the_start_of_a_longer_word_earns_nothing():
    assert earned([[1, 100]], [1, 100, 102]) == 0


def test_a_phrase_may_start_where_another_failed():
    assert earned([[1, 100], [2, 100]], [1, 2, 100]) == 2 * BONUS_PER_TOKEN
