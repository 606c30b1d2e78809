"""Why an analysis is refused, the notes that come with one, and the sentences of an explanation."""

from ddz_core.base.errors import Message, Reason
from ddz_core.game.position import Position


class AnalysisReason(Reason):
    WANTED_GAME = "wanted_game_object", "a ddz.Game"
    WANTED_POSITION = "wanted_position_object", "a ddz.Position"
    WANTED_MOVES = "wanted_moves", "a list of moves, or text"
    IN_ARGUMENT = "in_argument", "{argument}: {cause}"
    AT_NUMBER = "at_number_in_argument", "{argument}, number {number}: {cause}"
    COMMAS_MISSING = "commas_missing", "{cause}; if these are several moves, put commas between them"

    NOT_WITH_A_VIEW = "not_with_a_view", "a view has the whole game so far, so {argument} doesn't go with it"
    LANDLORD_OR_BIDS = "landlord_or_bids", "there is no landlord yet: give {argument}, or all the bids"
    OTHER_PLAYERS_MOVE = (
        "other_players_move",
        "it is given to {label:quoted}, but seat {seat} is to move; give every move, the passes too",
    )
    HAND_LACKS_KITTY = (
        "hand_lacks_kitty",
        "the landlord's hand seems to lack the kitty: add its three cards to the hand, or give them as {argument}",
    )
    HAND_NOT_AS_DEALT = "hand_not_as_dealt", "the hand has {given} cards, and this seat starts with {dealt}"
    HAND_FITS_NEITHER = (
        "hand_fits_neither",
        "the hand has {given} cards, but this seat starts with {dealt} and holds {left} after these moves; "
        "is a card or a pass missing?",
    )
    HAND_DEALT_OR_NOW = (
        "hand_dealt_or_now",
        "these 17 cards could be the hand as it was dealt or as it is now, so give the 20 that the landlord began "
        "with: {if_dealt} if they are as dealt, or {if_now} if they are as now",
    )

    ONLY_UNDER_STANDARD = (
        "only_under_standard",
        "{play} is legal under standard but not house, so the answer may differ",
    )
    ONLY_UNDER_HOUSE = "only_under_house", "{play} is legal under house but not standard, so the answer may differ"
    TREE_OUT_OF_TIME = "tree_out_of_time", "the tree stops at depth {depth}, since the time limit was reached"
    TREE_TOO_LARGE = (
        "tree_too_large",
        "the tree stops at depth {depth}, since level {level} would take it past {most:,} defences",
    )


class Player(Reason):
    LANDLORD = "player_landlord", "the landlord"
    PEASANT = "player_peasant", "the peasant"
    NEXT = "player_next", "the next peasant"
    PREVIOUS = "player_previous", "the previous peasant"


def player(position: Position, seat: int) -> Message:
    if seat == position.landlord:
        return Player.LANDLORD()
    if len(position.hands) == 2:
        return Player.PEASANT()
    return Player.NEXT() if (seat - position.landlord) % 3 == 1 else Player.PREVIOUS()


class Why(Reason):
    """What an explanation says. `who` is a Player, and always the subject of its clause."""

    UNKNOWN = "why_unknown", "the time limit was reached, so the outcome is unknown"
    NO_TIME = "why_no_time", "the outcome is certain, but the search reached its limit before it found the reason"
    BOTH = "why_both", "{first}; {second}"

    # How a line ends.
    GOES_OUT = "why_goes_out", "{who} goes out with {play}"
    TAKES_AND_GOES_OUT = (
        "why_takes_and_goes_out",
        "{who} takes the lead with {top}, which can't be beaten, and goes out with {play}",
    )
    TAKES_AND_RUNS = (
        "why_takes_and_runs",
        "{who} takes the lead with {top}, keeps it with {tops}, all unbeatable, and goes out with {play}",
    )
    KEEPS_AND_RUNS = (
        "why_keeps_and_runs",
        "{who} keeps the lead with {tops}, which can't be beaten, and goes out with {play}",
    )
    ONE_CARD_LEFT = "why_one_card_left", "{who} is down to one card, {play}"
    HAS_LEAD = "why_has_lead", "{who} has the lead, with {plays} to play"
    HAS_CONTROL = "why_has_control", "{who} has the lead, with {plays} to play, and the other side can't beat {tops}"

    # What the loser holds then.
    NEVER_PLAYS = "why_never_plays", "{who} never gets to play {play}"
    TWO_LOW_SINGLES = "why_two_low_singles", "{who} is left with two low singles: {plays}"
    LOW_SINGLES = "why_low_singles", "{who} is left with nothing but low singles: {plays}"
    LOWER_SINGLES = "why_lower_singles", "{who} is stuck with more than one lower single: {plays}"
    LEFT_WITH = "why_left_with", "{who} is left with {plays}"

    # What a losing move missed.
    ALL_LOSE = "why_all_lose", "no other move wins either"
    BETTER = "why_better", "{better} wins instead"
    BETTER_KEEPS_ENTRY = "why_better_keeps_entry", "{better} wins instead, and saves {play} to win the lead back"
    BETTER_KEEPS_WHOLE = "why_better_keeps_whole", "{better} wins instead, and doesn't break up {play}"
    BETTER_IS_BROKEN_UP = "why_better_is_broken_up", "{better} wins instead, and {move} breaks it up"
    BETTER_SPLITS = "why_better_splits", "{better} wins instead, in a line that splits {play} between several plays"

    # A winning move.
    SURE_PLAN = "why_sure_plan", "{who} splits the hand into {plays}, which wins against any defence"
    PLAN = "why_plan", "against this defence, {who} splits the hand into {plays}"
    REGAINS = "why_regains", "in this line {who} wins the lead back with {plays}"
    BREAKS_UP = "why_breaks_up", "in this plan {who} breaks up {plays}"
    AT_THE_END = "why_at_the_end", "at the end, {run}"
    FEEDS = "why_feeds", "{play} feeds the partner, who gets in with {reply}"
    LEAVES_LEAD = "why_leaves_lead", "the pass leaves the trick to the partner"
    WAITS = "why_waits", "every play loses here, so the hand must wait"
