"""The word lists of the rules."""

import re

from graphbrain.perception.rules.attitudes.times import MONTHS, WEEKDAYS
from graphbrain.perception.terms import STOP_WORDS


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


DEFINITE = _set("the my our")
PRONOUNS = _set("it that this these those them him her you ya me us your yours mine one")
VAGUE = _set(
    """one ones thing things stuff something anything everything nothing someone anyone everyone
    somebody anybody everybody nobody somewhere anywhere way lot lots bit little else back right
    away sure best good great fine okay ok well much many time times moment minute second sec
    while first next last idea ideas guys guy ya together around along always never ever really
    even kind sort part rest another every whatever ahead sound look chance word favor favour
    person pair"""
)
NOT_IN_A_NAME = (
    STOP_WORDS
    | VAGUE - _set("back first next last little best great second well")
    | _set(
        """think thinks thought know knew guess hope mean said says say told heard believe see
        like glad sorry sure looks seems sounds let please today tomorrow tonight yesterday wish
        make keep get got go tell thanks thank sometimes usually often hopefully almost let's
        may might must shall ought nearly hardly barely allegedly supposedly apparently reportedly
        possibly maybe neither either none"""
    )
)
ABSTRACT = _set(
    """problem point truth fact question answer reason trouble difference life world future past
    mind heart eyes thoughts luck fun love news ice record rules law silence mood focus attention
    goal dream passion journey support feeling hope sky possibilities joke pleasure day days
    people nature words lead blame hint liberty opportunity plunge risk breath promise"""
)
NOT_IN_A_KEY = _set(
    """it them that this these those there here what how why whatever is are was were am has will
    would can could should did does not"""
)
UNFINISHED = _set("a an the to of and or my your our his their be very for with at about from")

OCCASIONS = _set(
    """meeting interview appointment exam test flight train bus ferry class lesson lecture seminar
    dinner lunch breakfast brunch supper party wedding funeral date call presentation audition
    surgery operation checkup check-up deadline game match race marathon concert gig show recital
    rehearsal practice trip vacation holiday conference workshop session shift standup stand-up
    review demo launch release hearing trial tournament competition performance ceremony reunion
    picnic festival event sync retro talk scan viva defense defence raid council feast drinks"""
)
MEASURES = _set("score price temperature count total volume level rate battery stock age number")
NUMBERED = MEASURES | _set(
    """room gate platform floor table seat size flat bus code bill rent fee cost entry ticket
    tickets time kickoff pickup checkout tea mine headcount"""
)
PETS = _set("dog puppy cat kitten horse rabbit baby")
BARE_PLACES = _set("home work school college university church hospital prison jail bed town")
NOT_PLACES = _set(
    """way mood middle same process zone dark loop know clear wrong right air works mend fence
        verge edge brink lookout hunt move run rise phone line side list mind head heart hands
        blood nature opinion end top point moment morning afternoon evening details making best
        twenties thirties forties fifties weather track page case market english french spanish
        chinese christmas tv sale cards stars midst business habit minority limit own prime"""
) | {*WEEKDAYS, *MONTHS}
JOBS = _set(
    """teacher nurse doctor engineer developer programmer designer lawyer student chef cook writer
    artist manager accountant dentist pilot driver farmer scientist researcher professor waiter
    waitress actor actress musician journalist architect plumber electrician mechanic librarian
    pharmacist therapist vet surgeon analyst consultant photographer carpenter baker barista
    firefighter officer soldier guard merchant blacksmith secretary receptionist translator"""
)

COMPLETE = _set(
    """resign retire quit sleep travel emigrate graduate study relax rest apologize apologise vote
    volunteer cook swim dance paint win divorce exercise shower surrender escape"""
)
"""Verbs that are informative even without an object."""
LIGHT = _set("be have do get take make try see know tell put give let keep need check go")
HELPING = re.compile(r"^(?:(?:try (?:to|and)|(?:make|be) sure (?:to|and)|be able to|have to) )+")
FILLER = re.compile(
    r"""(?:say|bet|admit|thank|ask\ you|tell\ (?:you|ya)|know|hear|mention|point\ out|add\ that|let
    |think|guess|believe|wonder|remember|forget|miss|love|like|need|want|hate|feel|seem|sound|lie
    |mean|bother|interrupt|pretend|regret|understand|kill\ (?:you|him|her)|die|make\ sure
    |be\ (?!an?\ |in\ |at\ |home|away|out\ of|late|off|offline|\w+ing\b)|be\ in\ touch
    |see\ (?:you|ya)
    |keep\ (?:you|going|pushing|trying|at|on|up|an\ eye|in\ (?:mind|touch))|(?:do|try)\ (?:my|our)
    |get\ (?:going|back\ to\ you)|(?:have|take)\ a\ (?:look|try|shot)|take\ your|give\ (?:up|you)
    |catch\ you|talk\ to\ you|show\ you|help\ you|leave\ you|wish|have\ you|always|never|ever
    |(?:be\ )?(?:expect|need)ing|expect|look\ forward|stay\ (?:in\ touch|focused|positive|strong)
    |lose\ (?:focus|hope|sight)|reach\ (?:my|our)|take\ you\ up|do\ better|keep\ \w+ing
    |have\ a\ (?:lot|safe|good|great|nice|check|relax)|nothing)\b""",
    re.VERBOSE,
)

PLANNED = {
    progressive: verb
    for verb, progressive in (
        pair.split("/")
        for pair in """fly/flying go/going move/moving meet/meeting visit/visiting leave/leaving
        travel/travelling travel/traveling drive/driving come/coming host/hosting attend/attending
        head/heading see/seeing start/starting take/taking have/having get/getting run/running
        play/playing give/giving make/making cook/cooking stay/staying work/working buy/buying
        sell/selling throw/throwing do/doing pick/picking join/joining present/presenting
        quit/quitting retire/retiring call/calling launch/launching bring/bringing""".split()
    )
}
"""Verbs whose progressive tells a plan when it has a date."""


def _sides(table: str) -> dict[str, tuple[str, bool]]:
    """Reads lines of "key, words that affirm it / words that deny it"."""
    return {
        word.strip(): (line.split("/")[0].split(",")[0].strip(), not denies)
        for line in table.strip().splitlines()
        for denies, side in enumerate(line.split("/"))
        for word in side.split(",")
    }


STATES = _sides(
    """
    open, opened, reopened / closed, shut
    locked / unlocked
    cancelled, canceled, called off / back on, going ahead
    alive / dead, killed, murdered, slain
    broken, out of order, smashed / fixed, repaired, mended, working
    guilty / innocent
    stolen / recovered, returned
    missing, lost / found
    asleep / awake
    sick, ill, unwell
    injured, wounded / healed
    married / divorced, single
    pregnant
    empty
    safe / unsafe, dangerous
    available / unavailable, sold out
    online / offline
    delayed, postponed / on time
    destroyed / rebuilt
    vegetarian, a vegetarian
    vegan, a vegan
    honest / dishonest, a liar
    trustworthy / untrustworthy
    reliable / unreliable
    """
)
JUDGEMENTS = _set("honest trustworthy reliable safe")
CHANGED = _set("cancelled delayed stolen destroyed")
"""States that always count as a change, even without a word such as "now"."""
PERSONAL = _set("sick injured married pregnant vegetarian vegan guilty")
"""States that are meant literally after "I am", unlike "I'm dead" or "I'm open"."""
DEEDS = _sides(
    """
    open, opened, reopened, opens / closed, shut, closes
    locked, locks / unlocked, unlocks
    cancelled, canceled, called off
    alive, revived / killed, murdered, slew, died, kills, dies, passed away
    broken, broke, smashed, broke down, breaks / fixed, repaired, mended
    stolen, stole, steals / recovered, returned
    missing, lost, vanished, disappeared / found
    destroyed, destroys / rebuilt
    asleep, fell asleep / woke, woke up
    """
)
"""Verbs by the state in which they leave their object, or their subject if they have none."""
INERT = _set(
    """wanted needed liked loved hated feared hoped tried planned considered watched noticed
    mentioned wondered asked denied doubted expected seemed looked refused failed remembered"""
)
"""Verbs that leave their object as it was."""
IRREGULAR_PAST = _set(
    """stole took made went got gave left knew saw said told did broke lost won found hid ate
    came ran sent wrote paid sold bought forgot meant kept fell hit caught sank threw"""
)
