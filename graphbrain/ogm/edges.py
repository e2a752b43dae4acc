"""The edges that have properties of their own. The others are plain `Edge`s."""

from neomodel import ArrayProperty, BooleanProperty, FloatProperty, IntegerProperty, StringProperty

from graphbrain.ogm.base import Edge, TimeProperty, strings


class _Tie(Edge):
    """An edge between two people, as one audience knows it."""

    tenant = StringProperty()
    agent = StringProperty()
    uid = StringProperty(db_property="id")
    audience = StringProperty()


class TalksAbout(_Tie):
    """A tally of mentions."""

    count = IntegerProperty()
    last_at = TimeProperty()
    salience = FloatProperty()


class TalksTo(_Tie):
    """A tally of messages."""

    count = IntegerProperty()
    last_at = TimeProperty()
    salience = FloatProperty()
    regard = FloatProperty()
    warm = IntegerProperty()
    warm_at = TimeProperty()
    amends_at = TimeProperty()
    sharp_at = ArrayProperty(TimeProperty())
    warmth = FloatProperty()
    charge = FloatProperty()


class Related(_Tie):
    """That its start is `role` of its end."""

    role = StringProperty()
    kind = StringProperty()
    inverse = StringProperty()
    bond = StringProperty()
    gender = StringProperty()
    since = TimeProperty()
    until = TimeProperty()
    at = TimeProperty()
    seq = IntegerProperty()
    how = StringProperty()
    corrected = BooleanProperty()


class Rated(_Tie):
    """The stance of its start toward its end."""

    value = FloatProperty()
    at = TimeProperty()
    seq = IntegerProperty()
    how = StringProperty()


class MemberOf(Edge):
    """One stay in a room."""

    first_epoch = IntegerProperty()
    last_epoch = IntegerProperty()
    joined_at = TimeProperty()
    left_at = TimeProperty()
    history = BooleanProperty()
    hears_from = IntegerProperty()
    granted_by = StringProperty()
    carried_out = BooleanProperty()
    unlisted = BooleanProperty()


class Covers(Edge):
    """What a request is about. An edge to a newcomer keeps what their stay had before."""

    history = BooleanProperty()
    hears_from = IntegerProperty()
    granted_by = StringProperty()


class Addressed(Edge):
    """That a message is said to a person."""

    audience = StringProperty()
    regard = FloatProperty()
    how = StringProperty()


class Mentions(Edge):
    """That a message names a person."""

    audience = StringProperty()
    how = StringProperty()


class About(Edge):
    """Whom or what something is about. A fact's edge to its subject or a topic has no `how`."""

    how = StringProperty()


class Evidence(Edge):
    """What something derived rests on."""

    quoted = BooleanProperty()
    context = BooleanProperty()
    part = StringProperty()


class RefersTo(Edge):
    """Somebody whom a tagline names."""

    part = StringProperty()


class MergedInto(Edge):
    """That two ids are one person."""

    seq = IntegerProperty()
    via = strings()


class Erasing(Edge):
    """An erasure that has not finished."""

    stand_in = BooleanProperty()
    seats = strings()
