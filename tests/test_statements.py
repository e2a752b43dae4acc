"""The rules that read roles from sentences."""

import re
import time

import pytest

from graphbrain.ingest import reach
from graphbrain.ingest.reading import Reading
from graphbrain.perception import roles
from graphbrain.perception.pointers import Who
from graphbrain.perception.rules.relations import RoleWord, asserts, role_words, stated_roles


def statements(text, addressee):
    return reach.usable(reach.claims_of(Reading(tuple(stated_roles(text)))), addressee)


def show(who: Who) -> str:
    pronouns = {"speaker": "me", "addressee": "you", "anybody": "?", "role": f"my {who.word}"}
    return pronouns.get(who.how, who.word)


def read(text: str, addressee: str = "certain") -> str:
    return "; ".join(
        f"{show(s.holder)} {'was' if s.ended else '='} {s.role} of {show(s.of)}"
        for s in statements(text, addressee)
    )


def each(texts: str) -> list[str]:
    return re.split(r" \| |\n +", texts.strip())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("my sister Mia is visiting", "Mia = sister of me"),
        ("I saw my little sister Mia Chen today.", "Mia Chen = sister of me"),
        ("My sister Mia doesn't like fish.", "Mia = sister of me"),
        ("My sister Mia said it rained.", "Mia = sister of me"),
        ("I told my sister Mia about it.", "Mia = sister of me"),
        ("Mia, my sister, lives in Leeds.", "Mia = sister of me"),
        ("My sister, Mia, lives in Leeds.", "Mia = sister of me"),
        ("I went with Mia (my sister).", "Mia = sister of me"),
        ("Mia is my sister", "Mia = sister of me"),
        ("Actually Mia’s my sister.", "Mia = sister of me"),
        ("My sister's name is Mia.", "Mia = sister of me"),
        ("I have a sister called Zoë.", "Zoë = sister of me"),
        ("This is Mia. She's my sister.", "Mia = sister of me"),
        ("this is my wife Ana", "Ana = wife of me"),
        ("Ben, this is my wife, Ana.", "Ana = wife of me"),
        ("I-I'm Ben's mother.", "me = mother of Ben"),
        ("Ana is James' boss.", "Ana = boss of James"),
        ("Ana's brother Tom called.", "Tom = brother of Ana"),
        ("Ana and her husband Tom came.", "Tom = husband of Ana"),
        ("Tom and Sue's son Leo won.", "Leo = son of Tom; Leo = son of Sue"),
        ("my mum's brother Tom", "Tom = brother of my mum"),
        ("Mum's brother Tom came.", "Tom = brother of my mum"),
        ("My dad is Ben's teacher.", "my dad = teacher of Ben"),
        ("you're my best friend", "you = best friend of me"),
        ("I'm your father.", "me = father of you"),
        ("Aunt Iris is coming.", "Iris = aunt of me"),
        ("Ben's Aunt Iris is coming.", "Iris = aunt of Ben"),
        ("my kids Leo and Mia", "Leo = kid of me; Mia = kid of me"),
        ("Ana and Ben are my parents.", "Ana = parent of me; Ben = parent of me"),
        ("my mother in law Rita", "Rita = mother-in-law of me"),
        ("my step-dad Joe", "Joe = stepdad of me"),
        ("my co-worker Raj", "Raj = coworker of me"),
        ("My boss Dr. Chen is away.", "Dr. Chen = boss of me"),
        ("Tom is a friend of mine.", "Tom = friend of me"),
        ("Tom and I are roommates.", "Tom = roommate of me"),
        ("I report to Ana.", "Ana = manager of me"),
        ("Tom and I are married.", "Tom = spouse of me"),
        ("Ana is married to Tom.", "Ana = spouse of Tom"),
        ("Tom and I got engaged last week!", "Tom = partner of me"),
        ("Me and Tom are dating.", "Tom = partner of me"),
        ("our son Ben", "Ben = son of me"),
        ("my other sister Mia", "Mia = sister of me"),
        ("my great aunt Iris", "Iris = great-aunt of me"),
        ("I have a sister. Her name is Mia.", "Mia = sister of me"),
        ("I went with my sister, her name is Mia.", "Mia = sister of me"),
        ("I'm bringing Tom. My boyfriend.", "Tom = boyfriend of me"),
        ("Tom called. He's my boss.", "Tom = boss of me"),
        ("I'm going to Tom's party because he's my cousin.", "Tom = cousin of me"),
        ("Say hi to my wife, Ana.", "Ana = wife of me"),
        ("Ana is bringing her husband Tom.", "Tom = husband of Ana"),
        ("Tom and Sue and their son Leo", "Leo = son of Tom; Leo = son of Sue"),
        ("It's me, your sister.", "me = sister of you"),
        ("I'm so proud to be your dad.", "me = dad of you"),
        ("I'm lucky to have you as my wife.", "you = wife of me"),
        ("Tom has been my boss for two years.", "Tom = boss of me"),
        ("Tom and Ana are brother and sister.", "Tom = sibling of Ana"),
        ("Tom and I are husband and wife.", "Tom = spouse of me"),
        ("Tom and I are on our honeymoon.", "Tom = spouse of me"),
        ("You knew that when you married me.", "you = spouse of me"),
        ("The thing is, you're married to Ana.", "you = spouse of Ana"),
        ("Tom and Ana are gettin' married!", "Tom = partner of Ana"),
        ("I'm gonna marry Tom.", "Tom = partner of me"),
        ("Tom proposed to me last night!", "Tom = partner of me"),
        ("Tom asked me to marry him.", "Tom = partner of me"),
        ("I need to break up with Tom.", "Tom = partner of me"),
        ("I've been going out with Tom for six months.", "Tom = partner of me"),
        ("Tom and I have been together for years.", "Tom = partner of me"),
    ],
)
def test_a_plain_sentence_gives_its_role(text: str, expected: str) -> None:
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tom and I broke up.", "Tom = ex-partner of me"),
        ("I broke up with Tom", "Tom = ex-partner of me"),
        ("Tom dumped me.", "Tom = ex-partner of me"),
        ("My girlfriend and I split up.", "my girlfriend = ex-partner of me"),
        ("I'm sorry that Ana dumped you 'cause of that.", "Ana = ex-partner of you"),
        ("I moved after Tom and I broke up.", "Tom = ex-partner of me"),
        ("I dated Tom in college.", "Tom = ex-partner of me"),
        ("It's over between Tom and me.", "Tom = ex-partner of me"),
        ("Tom left me for another woman.", "Tom = ex-partner of me"),
        ("I got divorced", "? = ex-partner of me"),
        ("She broke up with me.", "? = ex-partner of me"),
        ("Tom lied, so we broke up.", "? = ex-partner of me"),
        ("Tom called. We broke up.", "? = ex-partner of me"),
        ("my ex wife Ana", "Ana = ex-wife of me"),
        ("my former wife Ana", "Ana = ex-wife of me"),
        ("Tom is no longer my boss.", "Tom was boss of me"),
        ("Tom isn't my roommate any more", "Tom was roommate of me"),
        ("Tom and I aren't friends anymore.", "Tom was friend of me"),
    ],
)
def test_a_role_can_end(text: str, expected: str) -> None:
    assert read(text) == expected


@pytest.mark.parametrize(
    "text",
    each("""
        Mia isn't my sister. | Mia is not my sister. | I don't think Mia is my sister.
        It's not true that Mia is my sister. | I don't believe Mia is my sister.
        Tom and I never got married. | Tom and I didn't break up. | Is Mia your sister?
        Mia is my sister? | have you met my sister Mia | Mia is your sister, right?
        Mia is your sister, isn't she? | So Mia is your sister, is that true?
        Mia is my sister, who told you that? | Is Mia your sister, do you know?
        Ben, is Mia your sister, or what? | Ben do you know my sister Mia, you know?
        Ana, will you marry me? | I don't have a sister. Her name is Mia.
        I have a sister. Her name is Mia? | When Tom and I are married, we'll move.
        Imagine the day Tom and I got married. | Imagine my sister Mia is here.
        Suppose my boss Tom quits. | I wish Mia were my sister.
        If Tom and I got married, we'd move. | What if... Mia is my sister
        Pretend you're my girlfriend. | Let's say Ana is Ben's boss. | Maybe Tom is my cousin.
        Tom is my boss if I take the job. | he said "Mia is my wife" | “Stop. Mia is my wife. Go.”
        He shouted 'my wife Mia is here' and ran. | > my sister Mia is here | Ben: Mia is my wife
        Ben wrote:\nMia is my wife.
        Ben says Ana is Tom's boss. | Mia is my wife, he said. | Mia is my wife lol
        Mia is my wife. Just kidding.
    """),
)
def test_what_is_denied_asked_supposed_quoted_or_joked_states_nothing(text: str) -> None:
    assert read(text) == ""


@pytest.mark.parametrize(
    "text",
    each("""
        I'm seeing my brother Monday. | I saw my brother I think. | my friend's car
        Tom is like a brother. | Tom is like my brother. | oh brother | hey bro
        my future wife Ana | my imaginary friend Bob | my work wife Ana | my old boss Tom
        Ana is my wife in the play. | Mia is my sister's friend's dog.
        my baby daddy Tom | Let's not worry Dad. | I need to propose to Finance this week.
        A friend of Mia is my boss. | That's my sister, Ben. | Ben, my sister is here.
        I invited Tom, my sister, and Ana. | I bought my son Lego. | I told my sister Mia was late.
        How I Met My Wife Twice | Running is my best friend. | Uncle Sam wants taxes.
        Her Aunt Iris is coming. | Ana's mum's brother Tom | Tom and I are engaged in a debate.
        Tom and I broke up the fight. | Tom and I are dating other people.
        Tom and I broke up but got back together. | I got divorced ten years ago.
        We got married in June. | Tom came with a man. He's my boss. | Mum said no.
        Mum, Dad, come here. | Hi Mum. Hi Dad. | Who called? Mum. | I dumped Postgres.
        my parent Component is slow | Write a story where my wife Ana is a spy.
        Forgive me, Father. | I'm a single mum. | Love, Mum | Big Daddy! | Nice try, son.
        Thanks, sis. | Thanks, Big Brother. | Hi ma'am. | One more, gram.
        Thanks for helping me find dad. | You look like mum. | It's me, Aunt Iris.
        Don't name your son Rex. | My sister has a cat. Her name is Mia.
        I talked to Tom. My boss is away. | Mia called. He's my boss's dog.
        I'm going out with Tom tonight. | I'm seeing Tom. | I proposed to Ana that we wait.
        I proposed to Ana. She said no. | I'm going to marry Harry Styles.
        Tom and I dated before we got married. | Tom and I have been together all day.
        It rained when Tom and I got engaged. | We're getting married!
    """),
)
def test_a_look_alike_states_nothing(text: str) -> None:
    assert read(text) == ""


@pytest.mark.parametrize(
    ("text", "certain", "likely", "none"),
    [
        ("Thanks, Mum!", "you = mum of me", "you = mum of me", ""),
        ("Dad, are you there?", "you = dad of me", "you = dad of me", ""),
        ("love you grandma", "you = grandma of me", "you = grandma of me", ""),
        ("your sister Mia", "Mia = sister of you", "Mia = sister of you", ""),
        ("we broke up", "you = ex-partner of me", "? = ex-partner of me", "? = ex-partner of me"),
    ],
)
def test_you_needs_an_addressee(text: str, certain: str, likely: str, none: str) -> None:
    assert (read(text), read(text, "likely"), read(text, "none")) == (certain, likely, none)


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("Hi Ma.", "ma"),
        ("Hey, Gram!", "gram"),
        ("You look beautiful mom.", "mom"),
        ("Thanks for the lift dad", "dad"),
        ("Dad what are you doing?", "dad"),
        ("I'm proud of you, son.", "son"),
        ("Hey little brother!", "brother"),
        ("love you big sis", "sis"),
    ],
)
def test_a_call_gives_the_addressee_a_role(text: str, role: str) -> None:
    assert read(text) == f"you = {role} of me"


@pytest.mark.parametrize(
    "ending",
    [", okay?", ", you know?", "... remember?", ", can you believe it?", " - how are you?"],
)
def test_a_tag_or_a_new_question_leaves_the_clause_before_it_asserted(ending: str) -> None:
    text = f"Mia is my sister{ending}"
    assert read(text) == "Mia = sister of me"
    assert asserts(text, "Mia is my sister")


def test_the_quote_is_the_sentence_as_written() -> None:
    [statement] = statements("Hi!  Mia’s  my sister, by the way.\nBye.", "none")
    assert statement.quote == "Mia’s  my sister, by the way."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("my sister is ill", [RoleWord("sister", calls=False, bare=False)]),
        ("Is my boss in?", [RoleWord("boss", calls=False, bare=False)]),
        ("my mum's brother Tom", [RoleWord("mum", calls=False, bare=False)]),
        ("Mum said no.", [RoleWord("mum", calls=False, bare=True)]),
        ("I'll ask dad later", [RoleWord("dad", calls=False, bare=True)]),
        ("thanks, Mum", [RoleWord("mum", calls=True, bare=True)]),
        ("my mum and dad left", [RoleWord(w, calls=False, bare=False) for w in ("mum", "dad")]),
        ("your mum", []),
        ("your Mum and Dad", []),
        ("Ana's Mum", []),
        ("my mother tongue", []),
        ("a mum", []),
        ("dad jokes are bad", []),
        ("my sister Mia", []),
        ("Grandma Rose is here", []),
        ("Mia isn't my sister", []),
        ("my late wife", []),
        ('she said "my mum is ill"', []),
    ],
)
def test_role_words_are_the_speakers_own_unnamed_people(
    text: str, expected: list[RoleWord]
) -> None:
    assert role_words(text) == expected


@pytest.mark.parametrize(
    ("text", "quote", "expected"),
    [
        ("Are you well? I moved to Oslo.", "moved to Oslo", True),
        ("I don't eat meat.", "don't eat meat", True),
        ('I loved "Dune".', 'I loved "Dune"', True),
        ("The boys' room is Leo's now.", "room is Leo's", True),
        ("Vivo en Lima.", "Vivo en Lima", True),
        ("Did I move to Oslo?", "move to Oslo", False),
        ("I moved to Oslo, do you live in Rome?", "live in Rome", False),
        ("If I move to Oslo, I'll ski.", "I'll ski", False),
        ('She said "I live in Oslo. I ski."', "I ski", False),
        ("> I live in Oslo\nnice", "I live in Oslo", False),
        ("¿Vives en Lima?", "Vives en Lima", False),
        ("彼は「東京に住む」と言った。", "東京に住む", False),
        ("I live in Oslo.", "I live in Rome", False),
        ("I live in Oslo.", "", False),
    ],
)
def test_a_quote_counts_only_where_it_is_asserted(text: str, quote: str, expected: bool) -> None:
    assert asserts(text, quote) is expected


@pytest.mark.parametrize(
    ("word", "gender"),
    [
        ("Mum", "female"),
        ("girlfriend", "female"),
        ("ex wife", "female"),
        ("fiancé", "male"),
        ("brother-in-law", "male"),
        ("cousin", None),
        ("wizard", None),
    ],
)
def test_a_role_word_may_give_a_gender(word: str, gender: str | None) -> None:
    assert roles.gender_of(word) == gender


def test_a_message_gives_at_most_twenty_statements() -> None:
    names = [f"A{a}{b}o" for a in "bcdfg" for b in "lmnprs"]
    assert len(statements(" ".join(f"{name} is my friend." for name in names), "none")) == 20


@pytest.mark.parametrize(
    "piece",
    [
        "my sister Mia ",
        "my sister Mia, " * 35 + ". ",
        "Mum, " * 110 + ". ",
        "Tom and I broke up and " * 25 + ". ",
        "a-" * 280 + " mum. ",
        "mum. ",
        *" \n'‘\"«»`.>",
        " 'a",
        "said a ",
        ", is it",
        "mum, how are you, " * 30 + "? ",
        "I have a sister. ",
    ],
    ids=lambda piece: repr(piece[:20]),
)
def test_a_long_hostile_message_is_read_quickly(piece: str) -> None:
    text = "Mum " + piece * (32_000 // len(piece))
    start = time.process_time()
    statements(text, "certain")
    role_words(text)
    asserts(text, piece)
    assert time.process_time() - start < 1
