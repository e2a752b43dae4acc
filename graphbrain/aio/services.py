"""The seven services, mirrored."""

from graphbrain.aio.mirror import Mirror, threaded
from graphbrain.memory.hygiene import Hygiene
from graphbrain.orchestrators.inner_life import InnerLife
from graphbrain.orchestrators.mental_model import MentalModel
from graphbrain.orchestrators.mood import Mood
from graphbrain.orchestrators.personality import PersonalityEvolution
from graphbrain.orchestrators.strategy import StrategyLearning
from graphbrain.orchestrators.user_model import UserModel


class AsyncUserModel(Mirror[UserModel]):
    record = threaded(UserModel.record)
    profile = threaded(UserModel.profile)
    tick = threaded(UserModel.tick)
    reflect = threaded(UserModel.reflect)


class AsyncMentalModel(Mirror[MentalModel]):
    record = threaded(MentalModel.record)
    state = threaded(MentalModel.state)
    project = threaded(MentalModel.project)
    tick = threaded(MentalModel.tick)


class AsyncMood(Mirror[Mood]):
    record = threaded(Mood.record)
    current = threaded(Mood.current)
    tick = threaded(Mood.tick)


class AsyncPersonalityEvolution(Mirror[PersonalityEvolution]):
    record = threaded(PersonalityEvolution.record)
    current = threaded(PersonalityEvolution.current)
    tick = threaded(PersonalityEvolution.tick)
    define = threaded(PersonalityEvolution.define)
    reset = threaded(PersonalityEvolution.reset)
    accept = threaded(PersonalityEvolution.accept)


class AsyncInnerLife(Mirror[InnerLife]):
    record = threaded(InnerLife.record)
    tick = threaded(InnerLife.tick)


class AsyncStrategyLearning(Mirror[StrategyLearning]):
    record = threaded(StrategyLearning.record)
    current = threaded(StrategyLearning.current)
    subject_insights = threaded(StrategyLearning.subject_insights)
    bound = threaded(StrategyLearning.bound)
    tick = threaded(StrategyLearning.tick)
    reflect = threaded(StrategyLearning.reflect)


class AsyncHygiene(Mirror[Hygiene]):
    record = threaded(Hygiene.record)
    pin = threaded(Hygiene.pin)
    unpin = threaded(Hygiene.unpin)
    reflections = threaded(Hygiene.reflections)
    tick = threaded(Hygiene.tick)
    reflect = threaded(Hygiene.reflect)
