"""People, rooms, and what is said."""

from neomodel import ArrayProperty, BooleanProperty, FloatProperty, IntegerProperty, StringProperty

from graphbrain.ogm import edges
from graphbrain.ogm.base import Node, TimeProperty, back, strings, to


class Person(Node):
    """A person. The last four properties are written by `Brain.annotate`."""

    name = StringProperty()
    aliases = strings()
    unnamed_as = StringProperty()
    gender = StringProperty()
    declared = BooleanProperty()
    introduced = BooleanProperty()
    closeness = FloatProperty()
    layer = IntegerProperty()
    valence = FloatProperty()
    community = IntegerProperty()

    talks_to = to("Person", "TALKS_TO", edges.TalksTo)
    talks_about = to("Person", "TALKS_ABOUT", edges.TalksAbout)
    related = to("Person", "RELATED", edges.Related)
    rated = to("Person", "RATED", edges.Rated)
    merged_into = to("Person", "MERGED_INTO", edges.MergedInto)
    rooms = to("Room", "MEMBER_OF", edges.MemberOf)
    audiences = to("Audience", "IN")
    said = to("Memory", "SAID")
    situations = to("Situation", "TOOK_PART")
    believes = to("Belief", "BELIEVES")
    desires = to("Desire", "DESIRES")
    intends = to("Intention", "INTENDS")
    requests = to("Request", "ASKED")
    masks = to("Mask", "ASKED")
    beliefs_about = back("Belief", "ABOUT", edges.About)
    desires_about = back("Desire", "ABOUT", edges.About)
    intentions_about = back("Intention", "ABOUT", edges.About)
    dyads = back("Dyad", "BETWEEN")
    mentioned_in = back("Memory", "MENTIONS", edges.Mentions)
    taglines = back("Tagline", "DESCRIBES")
    profiles = back("Profile", "PROFILES")


class Agent(Person):
    """The person whose memory this is."""


class Name(Node):
    """A name that somebody is found by."""

    key = StringProperty()
    words = strings()
    declared = BooleanProperty()

    person = to("Person", "NAMES")
    evidence = to("Memory", "EVIDENCE", edges.Evidence)


class Dyad(Node):
    """A pair with any edge between them. Its properties are written by `Brain.annotate`."""

    closeness = FloatProperty()
    layer = IntegerProperty()
    valence = FloatProperty()
    status = StringProperty()

    people = to("Person", "BETWEEN")


class Room(Node):
    """A place where people talk."""

    history = StringProperty()
    public = BooleanProperty()
    partial = BooleanProperty()
    answered_seq = IntegerProperty()
    utc_offset = IntegerProperty()
    epoch = IntegerProperty()
    size = IntegerProperty()
    settled_at = TimeProperty()
    heard_until = TimeProperty()
    stamp = StringProperty()

    follows = to("Room", "FOLLOWS")
    members = back("Person", "MEMBER_OF", edges.MemberOf)
    memories = back("Memory", "SAID_IN")
    situations = back("Situation", "HELD_IN")


class Epoch(Node):
    """A stretch between two changes of a member list."""

    room = StringProperty()
    number = IntegerProperty()
    since = TimeProperty()
    size = IntegerProperty()

    of = to("Room", "OF")


class Audience(Node):
    """Who may hear something."""

    kind = StringProperty()
    epoch = IntegerProperty()
    history = StringProperty()
    opens_at = TimeProperty()
    unscreened = BooleanProperty()
    reflected = IntegerProperty()
    llm_reflected = IntegerProperty()
    llm_failures = IntegerProperty()

    of = to("Room", "OF")
    listed = back("Person", "IN")
    memories = back("Memory", "VISIBLE_TO")


class Memory(Node):
    """A message, a note, a summary, or a copy of words that are passed on."""

    kind = StringProperty()
    room = StringProperty()
    message_id = StringProperty()
    text = StringProperty()
    masked = StringProperty()
    retracted_facts = ArrayProperty(StringProperty())
    metadata = StringProperty()
    at = TimeProperty()
    utc_offset = IntegerProperty()
    seq = IntegerProperty()
    reply_to = StringProperty()
    valence = FloatProperty()
    regard = FloatProperty()
    salience = FloatProperty()
    salient = BooleanProperty()
    importance = FloatProperty()
    importance_given = BooleanProperty()
    uses = IntegerProperty()
    pinned = BooleanProperty()
    forgotten = BooleanProperty()
    compared = BooleanProperty()
    embedding = ArrayProperty(FloatProperty())
    embedder = StringProperty()
    audience = StringProperty()
    heard_in = StringProperty()
    epoch = IntegerProperty()
    terms = StringProperty()
    scope = StringProperty()
    unread_by = StringProperty()
    llm_version = IntegerProperty()
    unscreened = BooleanProperty()
    read_as = StringProperty()
    certainty = FloatProperty()

    said_in = to("Room", "SAID_IN")
    visible_to = to("Audience", "VISIBLE_TO")
    addressed = to("Person", "ADDRESSED", edges.Addressed)
    mentions = to("Person", "MENTIONS", edges.Mentions)
    situation = to("Situation", "PART_OF")
    after = to("Memory", "AFTER")
    evidence = to("Memory", "EVIDENCE", edges.Evidence)
    speaker = back("Person", "SAID")


class Situation(Node):
    """A stretch of talk."""

    room = StringProperty()
    audience = StringProperty()
    type = StringProperty()
    confidence = FloatProperty()
    role = StringProperty()
    duty = FloatProperty()
    intellect = FloatProperty()
    adversity = FloatProperty()
    mating = FloatProperty()
    positivity = FloatProperty()
    negativity = FloatProperty()
    deception = FloatProperty()
    sociality = FloatProperty()
    started_at = TimeProperty()
    last_at = TimeProperty()
    messages = IntegerProperty()

    held_in = to("Room", "HELD_IN")
    memories = back("Memory", "PART_OF")
    people = back("Person", "TOOK_PART")


class Claim(Node):
    """What a message says of two people."""

    how = StringProperty()
    quote = StringProperty()
    holder = strings()
    of = strings()
    role = StringProperty()
    gender = StringProperty()
    ended = BooleanProperty()
    value = FloatProperty()
    edge = StringProperty()
    audience = StringProperty()
    reach = StringProperty()
    roster = StringProperty()
    position = IntegerProperty()
    retracted = BooleanProperty()

    evidence = to("Memory", "EVIDENCE", edges.Evidence)


class Hint(Node):
    """Something to avoid."""

    topic = StringProperty()
    audience = StringProperty()
    seq = IntegerProperty()

    around = to("Person", "AROUND")


class Request(Node):
    """A wish to have something kept, passed on, opened to a newcomer or forgotten."""

    kind = StringProperty()
    room = StringProperty()
    outcome = StringProperty()
    notice = StringProperty()
    audience = StringProperty()
    at = TimeProperty()
    seq = IntegerProperty()
    after = TimeProperty()
    tell_from = TimeProperty()
    epoch = IntegerProperty()
    leads_in = BooleanProperty()

    evidence = to("Memory", "EVIDENCE", edges.Evidence)
    covers = to("Memory", "COVERS", edges.Covers)
    caught_up = to("Person", "COVERS", edges.Covers)
    released = to("Memory", "RELEASED")
    recipients = ArrayProperty(StringProperty(), db_property="to")


class Mask(Node):
    """The hash of a forgotten value."""

    heard_by = to("Audience", "WAS_HEARD_BY")


class Tagline(Node):
    """One person, as one audience knows them."""

    audience = StringProperty()
    stable_tagline = StringProperty()
    by = StringProperty()
    refreshed_at = TimeProperty()
    prose_at = TimeProperty()
    current_status = StringProperty()
    status_at = TimeProperty()
    roles = strings()
    layer = IntegerProperty()
    evidence = IntegerProperty()
    messages = IntegerProperty()
    urgent = BooleanProperty()
    seq = IntegerProperty()
    due_at = TimeProperty()

    describes = to("Person", "DESCRIBES")
    memories = to("Memory", "EVIDENCE", edges.Evidence)
    refers_to = to("Person", "REFERS_TO", edges.RefersTo)


class Reflection(Node):
    """An insight."""

    text = StringProperty()
    quote = StringProperty()
    by = StringProperty()
    at = TimeProperty()
    audience = StringProperty()

    evidence = to("Memory", "EVIDENCE", edges.Evidence)
