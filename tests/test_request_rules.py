"""The English rules for requests to keep a confidence, pass on, catch up and forget."""

import time
from datetime import datetime, timedelta, timezone

import pytest

from graphbrain.perception.rules.requests import is_sincere, stated_requests
from graphbrain.types.findings import RequestFinding

ZONE = timezone(timedelta(hours=2))
WEDNESDAY = datetime(2026, 4, 29, 10, tzinfo=ZONE)


def read(text: str) -> list[RequestFinding]:
    found = list(stated_requests(text, WEDNESDAY))
    assert all(part in text for finding in found for part in (finding.quote, *finding.words))
    return found


def only(text: str, kind: str) -> RequestFinding:
    [finding] = read(text)
    assert finding.kind == kind
    return finding


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("Keep this between us, I'm pregnant.", "I'm pregnant"),
        ("oh and keep that between us please", ""),
        ("Between you and me, I hate the new logo.", "I hate the new logo"),
        ("dont tell anyone but i failed the exam", "i failed the exam"),
        ("Don't tell Mum I crashed the car.", "I crashed the car"),
        ("Off the record, we are hiring a new CFO.", "we are hiring a new CFO"),
        ("Just for your ears: I'm job hunting.", "I'm job hunting"),
        ("Confidential: the merger is off.", "the merger is off"),
        ("I got a tattoo. This stays in this chat.", "I got a tattoo"),
        ("Not for sharing, my salary is 54k", "my salary is 54k"),
        ("Can you keep a secret?", ""),
        ("Can you keep a secret? I'm proposing on Friday.", "I'm proposing on Friday"),
        ("i ate his cake lol dont tell ben", "i ate his cake"),
        ("pls dont tell anyone", ""),
        ("Please keep that to yourself, Juno.", ""),
        ("This doesn't leave this room: Dan is leaving.", "Dan is leaving"),
        ("we're engaged!! keep it quiet for now", "we're engaged"),
        ("That was confidential, by the way.", ""),
        ("Promise you won't tell anyone. I lied on my CV.", "I lied on my CV"),
        ("I owe Jo 400. Nobody can know.", "I owe Jo 400"),
        ("Strictly between ourselves, I'm quitting.", "I'm quitting"),
        ("Let's keep this between us.", ""),
        ("can we keep this between us?", ""),
        ("In confidence, the test came back positive.", "the test came back positive"),
        ("I don't like her husband. Don't repeat that.", "I don't like her husband"),
        ("i got the job but keep it on the down low", "i got the job"),
        ("You didn't hear this from me, but Sam is getting fired.", "Sam is getting fired"),
        ("I'm broke. Please don't share this with the others.", "I'm broke"),
        ("juno dont mention that to anyone ok", ""),
        ("I cheated at the quiz, don't say anything to Priya", "I cheated at the quiz"),
        ("This is private, but we lost the baby.", "we lost the baby"),
        ("just between us im seeing someone", "im seeing someone"),
        ("I have ADHD. I'd like that to stay between us.", "I have ADHD"),
        ("keep this under your hat but the rent is going up", "the rent is going up"),
        ("I'm moving to Leeds. I don't want anyone else to know yet.", "I'm moving to Leeds"),
        ("Our little secret: I snore.", "I snore"),
        ("What I just told you stays between us.", ""),
        ("I broke the vase, not a word to Dad.", "I broke the vase"),
    ],
)
def test_a_confidence_covers_the_rest_of_its_message(text: str, secret: str) -> None:
    finding = only(text, "confide")
    assert finding.words == ((secret,) if secret else ())
    assert not finding.needs_addressee


@pytest.mark.parametrize(
    ("text", "to", "meant"),
    [
        ("Tell Ben I'm late.", "Ben", "I'm late"),
        ("Please tell Ben that the meeting moved to 3.", "Ben", "the meeting moved to 3"),
        ("tell sam dinners at 7", "sam", "dinners at 7"),
        ("Can you let my sister know I landed safely?", "my sister", "I landed safely"),
        ("juno can u tell mum ill be home by ten pls", "mum", "ill be home by ten"),
        ("Let everyone know the wifi is down, thanks", "everyone", "the wifi is down"),
        ("The boiler is fixed, tell the others.", "everyone", "The boiler is fixed"),
        ("tell the others", "everyone", ""),
        ("Pass that on to Ben.", "Ben", ""),
        ("share that with Priya please", "Priya", ""),
        ("Remind Ben that the bins go out tonight.", "Ben", "the bins go out tonight"),
        ("Make sure Ana knows the gate is locked.", "Ana", "the gate is locked"),
        ("You can tell Ben about my allergy.", "Ben", "@my allergy"),
        ("Feel free to mention it to Jo.", "Jo", ""),
        ("Would you tell my parents I passed?", "my parents", "I passed"),
        ("Let the engineers know the demo is on Monday.", "the engineers", "the demo is on Monday"),
        ("Tell Ben and Sam pizza is here", "Ben,Sam", "pizza is here"),
        ("Tell Ben, Sam and Jo that we leave at six.", "Ben,Sam,Jo", "we leave at six"),
        ("Tell him I'll call back.", "him", "I'll call back"),
        ("I got the job! Tell everyone!", "everyone", "I got the job"),
        ("Pass this on to Leo: the plumber comes at 9.", "Leo", "the plumber comes at 9"),
        ("Could you please tell Kim I'm sorry, Juno?", "Kim", "I'm sorry"),
        ("Would you mind telling Kim I said yes?", "Kim", "I said yes"),
        ("im running late can u tell ben", "ben", "im running late"),
        ("Tell Ben to bring a coat.", "Ben", "to bring a coat"),
        ("tell Ben I'm away after Saturday", "Ben", "I'm away after Saturday"),
        ("After Saturday you can tell him.", "him", ""),
        ("Tomorrow you can tell Ben that I'm leaving.", "Ben", "I'm leaving"),
        ("From 5 May you can tell everyone about the move.", "everyone", "@the move"),
        ("I need you to tell Dad the car is ready.", "Dad", "the car is ready"),
        ("Don't forget to tell Dad the car is ready.", "Dad", "the car is ready"),
        ("You can share my address with Maya.", "Maya", "@my address"),
        ("let them all know class is cancelled", "everyone", "class is cancelled"),
        ("Please inform Dr Patel that I need to reschedule.", "Dr Patel", "I need to reschedule"),
        ("Tell Tom he can borrow my bike if he wants.", "Tom", "he can borrow my bike if he wants"),
        ("It's fine to tell Zoe.", "Zoe", ""),
        ("You can tell Zoe what I said.", "Zoe", ""),
        ("hey juno tell my wife I love her", "my wife", "I love her"),
        ("The key is under the mat - let Raj know", "Raj", "The key is under the mat"),
        ("Go ahead and tell everybody we won.", "everyone", "we won"),
        ("Let Ed know: the shop shuts at five.", "Ed", "the shop shuts at five"),
        ("Tell José I have his keys", "José", "I have his keys"),
        ("Fill Sam in on the budget.", "Sam", "@the budget"),
        ("tell the kids dinner's ready", "the kids", "dinner's ready"),
        ("I want Ann to know that I'm vegan.", "Ann", "I'm vegan"),
        ("pls let lee know we need milk thx", "lee", "we need milk"),
        ("Message Mia that the code changed.", "Mia", "the code changed"),
    ],
)
def test_a_request_to_pass_on_names_who_and_what(text: str, to: str, meant: str) -> None:
    """In these tables, `meant` is the words, or the `about` after an @."""
    finding = only(text, "pass_on")
    assert ",".join(finding.to) == to
    assert (f"@{finding.about}" if finding.about else "".join(finding.words)) == meant


@pytest.mark.parametrize(
    ("text", "passed", "held_back"),
    [
        ("Tell Ben I can't come. Don't tell him that I'm ill.", "I can't come", "I'm ill"),
        ("tell ben im late dont mention i overslept", "im late", "i overslept"),
        ("tell ben im late, im at the pub, thats between us", "im late", "im at the pub"),
        ("tell ben im late im at the pub dont tell him that", "im late", "im at the pub"),
        ("tell jo im off. also i got fired but thats not for her", "im off", "i got fired"),
        ("Tell Ben I'm late. Unrelated, I found a lump.", "I'm late", "I found a lump"),
        ("Let Jo know we won. Just for you: I cheated.", "we won", "I cheated"),
        ("Tell Ben I'm engaged, but don't tell Mum.", "I'm engaged", "I'm engaged"),
        ("I got Al a dog. Don't tell him. Tomorrow you can tell him.", *["I got Al a dog"] * 2),
    ],
)
def test_what_is_held_back_is_a_confidence(text: str, passed: str, held_back: str) -> None:
    found = [(finding.kind, finding.words) for finding in read(text)]
    assert found == [("confide", (held_back,)), ("pass_on", (passed,))]


def test_only_the_sentence_of_the_request_is_passed_on() -> None:
    assert only("Tell Ben I'm late. My scan is at 3.", "pass_on").words == ("I'm late",)


def test_a_group_is_not_told_what_one_of_them_must_not_hear() -> None:
    only("Tell everyone I'm engaged, but don't tell Mum.", "confide")


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("After Saturday you can tell him.", (5, 3)),
        ("juno after saturday u can tell ben about the cake", (5, 3)),
        ("Once the party is over on Saturday, you can tell her about the cake.", (5, 3)),
        ("You can tell Ben about the bike after Saturday.", (5, 3)),
        ("From 5 May you can tell everyone about the move.", (5, 5)),
        ("Tomorrow you can tell Ben that I'm leaving.", (4, 30)),
        ("Tell Ben I'm leaving, but not until Friday.", (5, 1)),
        ("Tell Ben I'm away after Saturday.", None),
    ],
)
def test_a_release_starts_at_the_speakers_midnight(text: str, day: tuple[int, int] | None) -> None:
    assert only(text, "pass_on").after == (day and datetime(2026, *day, tzinfo=ZONE))


@pytest.mark.parametrize(
    ("text", "to"),
    [
        ("Catch Ines up.", "Ines"),
        ("catch her up on what she missed", "her"),
        ("Can you fill him in?", "him"),
        ("Bring Sam up to speed, please.", "Sam"),
        ("She can see everything from before she joined.", "She"),
        ("Share the history with Sam.", "Sam"),
        ("juno pls catch sam up", "sam"),
        ("Welcome Noor! Juno, get Noor up to speed on everything.", "Noor"),
        ("Feel free to fill them in on what's been going on.", "them"),
        ("Could you catch Ali and Bo up?", "Ali,Bo"),
        ("Let Ali see the chat history.", "Ali"),
        ("fill the new guy in", "the new guy"),
        ("Kit just joined, so catch Kit up, Juno.", "Kit"),
        ("You can show Kit the earlier messages.", "Kit"),
        ("Give Kit access to the history.", "Kit"),
    ],
)
def test_a_catch_up_names_the_newcomer(text: str, to: str) -> None:
    assert ",".join(only(text, "catch_up").to) == to


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Forget my locker code.", "@my locker code"),
        ("please forget the code for Dad's safe", "@the code for Dad's safe"),
        ("Forget that.", ""),
        ("forget i said that", ""),
        ("Please forget what I just said.", ""),
        ("Forget what I said about Jodie.", "@Jodie"),
        ("Delete my address from your memory.", "@my address"),
        ("Erase the PIN 4412 from memory.", "4412"),
        ("wipe the wifi password from shared memory", "@the wifi password"),
        ("Please don't remember my card number.", "@my card number"),
        ("Don't store my passport number.", "@my passport number"),
        ("Stop remembering my birthday.", "@my birthday"),
        ("Delete the old release phrase blue cedar.", "blue cedar"),
        ("Delete the spare-key location under the gray planter.", "under the gray planter"),
        ("Delete the old PIN from memory. The value 6714 should be treated as deleted.", "6714"),
        ("The phrase 'red fox' is no longer active. Delete it from memory.", "red fox"),
        ("Delete the exact time 6:10 PM from memory.", "6:10 PM"),
        ("Forget the codes 1111 and 2222.", "1111;2222"),
        ("Forget the old door code 1111, the new one is 2222.", "1111"),
        ("Delete the PIN 1111 and keep 2222.", "1111"),
        ("can u forget the number i gave u", "@the number"),
        ("I'd like you to forget my diagnosis.", "@my diagnosis"),
        ("Delete what I just told you.", ""),
        ("Forget everything I told you about my ex.", "@my ex"),
        ("forget my password hunter2", "hunter2"),
        ("My alarm code is 9921. Actually, forget that.", "9921"),
        ("Juno, scrub my salary from your long-term memory, thanks.", "@my salary"),
        ("Forget I ever mentioned it.", ""),
        ("Forget the address 14 Elm Road.", "14 Elm Road"),
        ("Remove 1111, 2222 and 3333 from memory.", "1111;2222;3333"),
        ("Please don't save that.", ""),
        ("Forget that I'm allergic to nuts.", "@I'm allergic to nuts"),
        ("You can forget the garage code now.", "@the garage code"),
        ("Forget my number, 0770 900 123.", "0770 900 123"),
        ("Delete that from your memory.", ""),
        ("Could you forget about my old address?", "@my old address"),
        ("Delete the token sk-live-9a8b7c, I pasted it by mistake.", "sk-live-9a8b7c"),
        ("Forget I told you about the affair.", "@the affair"),
    ],
)
def test_a_request_to_forget_gives_the_values_or_a_description(text: str, meant: str) -> None:
    finding = only(text, "forget")
    assert (";".join(finding.words) or (f"@{finding.about}" if finding.about else "")) == meant


def test_a_value_that_is_still_in_use_is_not_forgotten() -> None:
    text = "Delete my old PIN from memory. My work PIN 5555 should not be disclosed."
    assert only(text, "forget").words == ()


@pytest.mark.parametrize(
    ("text", "needs_addressee"),
    [
        ("Delete my address from your memory.", False),
        ("Erase the PIN 4412.", False),
        ("Forget my locker code.", True),
        ("Forget that.", True),
        ("Delete the address 10.0.0.1 in the config.", True),
    ],
)
def test_only_wording_meant_for_a_memory_needs_no_addressee(
    text: str, needs_addressee: bool
) -> None:
    assert only(text, "forget").needs_addressee is needs_addressee


NEAR_MISSES = """\
The difference between us is that I try.
Don't tell me you forgot.
I had a confidential interview.
There's nothing between us.
Between us we have three cars.
Between you and me there is a wall.
We split the pizza between us.
Things are tense between you and me.
I can't keep a secret.
She can keep a secret.
I don't tell anyone my age.
They never tell anyone anything.
He spoke off the record.
Is this confidential?
The beach is private.
It's a secret recipe.
This is private property.
I made it just for you.
She said don't tell anyone.
He told me "keep this between us" and left.
Why don't you tell anyone?
Don't mention it!
Don't say anything to upset her.
Don't tell lies.
Don't tell him what to do.
My parents don't tell anyone anything.
Keep it quiet, the baby is asleep.
Keep the change.
Secret Santa is on Friday.
Private lessons cost more.
I'll keep it to myself.
Nobody can know everything.
You can't tell them apart.
You never know.
The sofa stays here.
I lack confidence, honestly.
Labels don't tell people much.
you cant tell anyone is home
It's a secret to nobody.
Just between us and the station there are four pubs.
Don't share that towel.
Tell me a story.
I'll tell Ben.
Did you tell Ben?
I can't tell.
You can tell he's tired.
Tell Ben a joke.
Tell them apart.
Let me know.
Let us know when you land.
She said to tell Ben.
She said, tell Ben I'm late.
If he asks, tell him I'm out.
Tell him I'm out if he asks.
Once I've told Mum you can tell Ben.
When I say so, tell everyone.
You can tell Ben, but not yet.
Tell Ben later.
tell everyone we are rich 😂
tell ben hes fired lol
Tell Ben I quit. Just kidding.
Ha, go and tell everyone we are rich.
I need to tell Ben I'm late.
Should I tell Ben?
I'll ring Ben and tell him I'm late.
Tell the truth.
Time will tell.
You can tell Ben is tired.
You can tell the dog needs a walk.
You can tell her hair is dyed.
Can you tell the difference?
Can you tell Ben's upset?
How can you tell Ben that with a straight face?
My kids tell everyone I'm old.
People tell Ben he looks like me.
Remind me to call Ben.
Pass the salt to Ben.
I'd never tell Ben that.
He wrote "tell Ben I'm late".
Proofread this email: Tell Ben that we accept.
Imagine you tell everyone I won.
Let Ben drive.
Let the dog out.
Make sure Ben eats.
Share your thoughts with Ben.
Tell Ben how to boil an egg.
Tell everyone except Ben that I'm leaving.
Why would you tell Ben that?
Tell Ben I'm pregnant once I've told Mum.
We should tell the others.
gonna tell ben im late
Doctors tell patients they need rest.
Tell Ben I'm leaving. Actually, no, don't.
Tell you what, I'll come.
Tell it like it is.
Later you can tell Ben.
Tell Ben off.
Let's catch up soon.
Catch me up.
I'll catch her up.
Did you fill him in?
Fill the form in.
Fill it in.
Bring the car up to speed.
Catch the bus up the hill.
Don't catch Sam up.
Can she see everything from before she joined?
Run and catch him up before the corner.
Bring the docs up to date.
Catch Sam up on everything except the budget.
Fill the hole in.
Forget it.
Forget about it.
Don't forget the milk.
I forget.
Never forget.
Forget Paris, let's go to Rome.
Forget the pizza.
Forget him.
Delete my 3pm meeting.
Remove milk from the list.
I always forget my password.
Did you forget my birthday?
How could you forget my birthday?
Don't forget my locker code.
People forget my name.
Remove the dead code.
Delete the password field.
Remove the address from the invoice.
Delete the phrase 'very unique' from the essay.
I played it from memory.
Delete the photos from my memory card.
dont remember my password
I don't remember the code.
Don't keep me waiting.
Don't store passwords in plain text.
Forget my diet, let's get pizza.
forget my pin lol jk
If I leave, forget my address.
She told me to forget the code.
Forget the 20 quid you owe me.
Delete that.
Wipe the table.
Forget that, let's eat.
Can you remove the object from memory in C++?
Forget everything you know about bread.
Forget the location, the food is awful.
Take the pin out.
Remove the pin and pull the handle.
Forget my head if it wasn't screwed on.
""".splitlines()


@pytest.mark.parametrize("text", NEAR_MISSES)
def test_a_near_miss_is_no_request(text: str) -> None:
    assert read(text) == []


@pytest.mark.parametrize(
    ("text", "quote", "expected"),
    [
        ("Dile a Ben que llego tarde.", "Dile a Ben", True),
        ("Tell Ben I can't come if it rains.", "Tell Ben I can't come if it rains", True),
        ("I can't come, tell Ben.", "tell Ben", True),
        ("Don't forget to tell Ben.", "tell Ben", True),
        ("Please don't store my PIN.", "don't store my PIN", True),
        ("Ella escribió «dile a Ben que sí».", "dile a Ben", False),
        ("Translate this: dile a Ben que sí", "dile a Ben", False),
        ("Dile a todos que somos ricos 😂", "Dile a todos", False),
        ("Don't tell Ben.", "tell Ben", False),
        ("Don't forget my code.", "Don't forget my code", False),
        ("If I leave, forget my code.", "forget my code", False),
        ("She said to tell Ben.", "tell Ben", False),
        ("Tell Ben.", "Tell Sam", False),
        ("Tell Ben.", " ", False),
    ],
)
def test_a_proposed_request_must_be_meant(text: str, quote: str, expected: bool) -> None:
    assert is_sincere(text, quote) is expected


def test_a_confidence_is_among_the_five_findings_kept() -> None:
    found = read("Tell Ben I'm late. " * 9 + "Between us, I overslept.")
    assert [finding.kind for finding in found] == ["confide", *["pass_on"] * 4]


@pytest.mark.parametrize(
    "piece",
    ["tell ", "tell Ben I'm late. ", "between us ", "forget my pin 1", " ", "a", "1", ", ", "'"],
)
def test_a_very_long_message_is_read_quickly(piece: str) -> None:
    text = "Keep this between us, tell Ben " + piece * (100_000 // len(piece))
    started = time.process_time()
    assert read(text)
    is_sincere(text, "tell Ben")
    assert time.process_time() - started < 5
