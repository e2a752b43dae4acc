"""What the services learn from and keep, and the bookkeeping."""

from neomodel import ArrayProperty, BooleanProperty, FloatProperty, IntegerProperty, StringProperty

from graphbrain.ogm import edges
from graphbrain.ogm.base import Node, TimeProperty, ValueProperty, back, strings, to


class Signal(Node):
    """What a service learns from. Each has only the fields of its own `service`."""

    service = StringProperty()
    at = TimeProperty()
    audience = StringProperty()
    waiting = StringProperty()
    text = StringProperty()
    cause = StringProperty()
    quality = FloatProperty()
    topics = strings()
    texts = IntegerProperty()
    words = IntegerProperty()
    questions = IntegerProperty()
    emoji = IntegerProperty()
    pleasure = FloatProperty()
    arousal = FloatProperty()
    dominance = FloatProperty()
    stacks = IntegerProperty()
    outcome = StringProperty()
    intensity = FloatProperty()
    leading = strings()
    origin = ArrayProperty(FloatProperty())
    topic = StringProperty()
    novelty = FloatProperty()
    motivation = FloatProperty()
    verbosity = FloatProperty()
    formality = FloatProperty()
    initiative = FloatProperty()
    directness = FloatProperty()
    question_rate = FloatProperty()
    responded = BooleanProperty()
    latency = FloatProperty()
    length = IntegerProperty()
    sentiment_shift = FloatProperty()
    continued = BooleanProperty()

    evidence = to("Memory", "EVIDENCE", edges.Evidence)
    about = to("Person", "ABOUT", edges.About)
    counted_in = to("Profile", "COUNTED_IN")


class _Statement(Signal):
    """One statement of an attitude."""

    __abstract_node__ = True

    kind = StringProperty()
    subject = StringProperty()
    key = StringProperty()
    value = ValueProperty()
    basis = StringProperty()
    confidence = FloatProperty()
    quote = StringProperty()
    due = TimeProperty()
    utc_offset = IntegerProperty()
    by = StringProperty()
    slot = StringProperty()
    fresh_at = TimeProperty()
    lasts = StringProperty()
    status = StringProperty()
    standing = BooleanProperty()
    constraint = BooleanProperty()
    keywords = StringProperty()
    revises_id = StringProperty(db_property="revises")
    terms = StringProperty()
    scope = StringProperty()
    embedding = ArrayProperty(FloatProperty())
    embedder = StringProperty()

    about_topics = to("Topic", "ABOUT", edges.About)
    revises = to("Signal", "REVISES")
    revised_by = back("Signal", "REVISES")
    replaces = to("Signal", "REPLACES")
    replaced_by = back("Signal", "REPLACES")


class Belief(_Statement):
    """A stated belief, or an event, which has no holder."""

    holder = back("Person", "BELIEVES")


class Desire(_Statement):
    """A stated desire."""

    holder = back("Person", "DESIRES")


class Intention(_Statement):
    """A stated intention. One with a `status` is a promise."""

    holder = back("Person", "INTENDS")


class Topic(Node):
    """A thing that facts are about. Revised and closed facts keep their edges to it."""

    name = StringProperty()

    beliefs = back("Belief", "ABOUT", edges.About)
    desires = back("Desire", "ABOUT", edges.About)
    intentions = back("Intention", "ABOUT", edges.About)


class Profile(Node):
    """One person, as one audience has heard them."""

    audience = StringProperty()
    signals = IntegerProperty()
    first_at = TimeProperty()
    last_at = TimeProperty()
    quality = FloatProperty()
    texts = IntegerProperty()
    words = IntegerProperty()
    questions = IntegerProperty()
    emoji = IntegerProperty()
    formality = IntegerProperty()
    summary = StringProperty()
    style = strings()
    topics = strings()
    unread = IntegerProperty()
    read_at = TimeProperty()
    lease = StringProperty()
    leased_until = TimeProperty()

    person = to("Person", "PROFILES")


class Mood(Node):
    """A checkpoint of the mood."""

    at = TimeProperty()
    state = ArrayProperty(FloatProperty())
    settings = ArrayProperty(FloatProperty())
    signals = IntegerProperty()


class Personality(Node):
    """A checkpoint of the traits."""

    at = TimeProperty()
    state = ArrayProperty(FloatProperty())
    settings = ArrayProperty(FloatProperty())
    signals = IntegerProperty()


class Temperament(Node):
    """The original traits."""

    traits = strings()
    origin = ArrayProperty(FloatProperty())


class Initiative(Node):
    """A lease to speak."""

    room = StringProperty()
    at = TimeProperty()
    until = TimeProperty()
    seq = IntegerProperty()
    message = StringProperty()
    state = StringProperty()


class Case(Node):
    """One conversation with one person."""

    at = TimeProperty()
    turns = IntegerProperty()
    answered = IntegerProperty()
    unanswered = IntegerProperty()
    engagement = FloatProperty()
    verbosity = FloatProperty()
    formality = FloatProperty()
    initiative = FloatProperty()
    directness = FloatProperty()
    question_rate = FloatProperty()

    evidence = to("Signal", "EVIDENCE", edges.Evidence)
    about = to("Person", "ABOUT", edges.About)


class Strategy(Node):
    """The dimensions that have moved. In the one with the id `bounds`, each is a pair."""

    verbosity = ValueProperty()
    formality = ValueProperty()
    initiative = ValueProperty()
    directness = ValueProperty()
    question_rate = ValueProperty()

    evidence = to("Case", "EVIDENCE", edges.Evidence)
    about = to("Person", "ABOUT", edges.About)


class Guideline(Node):
    """A lesson."""

    dimension = StringProperty()
    direction = StringProperty()
    text = StringProperty()
    by = StringProperty()
    cases = IntegerProperty()
    log_odds = FloatProperty()

    evidence = to("Case", "EVIDENCE", edges.Evidence)
    about = to("Person", "ABOUT", edges.About)


class Batch(Node):
    """Messages that an LLM is reading, or failed to."""

    room = StringProperty()
    audience = StringProperty()
    seq = IntegerProperty()
    attempts = IntegerProperty()
    error = StringProperty()
    halved = BooleanProperty()
    failed_at = TimeProperty()
    retry_at = TimeProperty()
    lease = StringProperty()

    memories = to("Memory", "HOLDS")


class Tombstone(Node):
    """The hash of something retracted or erased."""

    until = TimeProperty()


class Brain(Node):
    """The lock that a brain's writes take turns on."""

    seq = IntegerProperty()
    stamp = StringProperty()
    merges = IntegerProperty()
    restoring = StringProperty()
    deleting_rooms = strings()
    has_tombstones = BooleanProperty()
    embedder = StringProperty()
    fact_embedder = StringProperty()
    embedder_error = StringProperty()
    indexed = IntegerProperty()
    indexed_to = StringProperty()
    llm_calls = IntegerProperty()
    llm_input_tokens = IntegerProperty()
    llm_output_tokens = IntegerProperty()
    has_taglines = BooleanProperty()
    mask_lengths = ArrayProperty(IntegerProperty())
    due_at = TimeProperty()
    llm_due_at = TimeProperty()
    ticked_at = TimeProperty()
    unreflected_since = TimeProperty()

    erasing = to("Person", "ERASING", edges.Erasing)


class GraphbrainSchema(Node):
    """The version of the database's schema."""

    version = IntegerProperty()
    migrated_at = TimeProperty()
