"""Why an analysis is refused, the notes that come with one, and the sentences of an explanation."""

from ddz_core.base.errors import Message, Reason
from ddz_core.game.position import Position


class AnalysisReason(Reason):
    WANTED_GAME = "wanted_game_object", "a ddz.Game"
    WANTED_POSITION = "wanted_position_object", "a ddz.Position"
    WANTED_MOVES = "wanted_moves", "a list of moves, or text"
    WANTED_NAMED_SUMMARIES = "wanted_named_summaries", "pairs of a name and a summary"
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


class Idea(Reason):
    """The ideas that players know. Each value is kept for good. `why` is a Merit or a Fault."""

    RUN_OUT = "idea_run_out", "{title}: {why}"
    WEAK_LAST = "idea_weak_last", "{title}: {why}"
    UNANSWERABLE = "idea_unanswerable", "{title}: {why}"
    FREE_KICKER = "idea_free_kicker", "{title}: {why}"
    CONTROL = "idea_control", "{title}: {why}"
    FORCE_OUT = "idea_force_out", "{title}: {why}"
    BREAK_UP = "idea_break_up", "{title}: {why}"
    SHAPE = "idea_shape", "{title}: {why}"
    SPLIT = "idea_split", "{title}: {why}"
    KEEP_WHOLE = "idea_keep_whole", "{title}: {why}"
    GUARD = "idea_guard", "{title}: {why}"
    TAKE_LEAD = "idea_take_lead", "{title}: {why}"
    SHED_LOW = "idea_shed_low", "{title}: {why}"
    NO_FREE_RIDE = "idea_no_free_ride", "{title}: {why}"
    ONE_CARD = "idea_one_card", "{title}: {why}"
    BLOCK = "idea_block", "{title}: {why}"
    FEED = "idea_feed", "{title}: {why}"
    LET_PARTNER = "idea_let_partner", "{title}: {why}"


class IdeaTitle(Reason):
    """By the name of each Idea."""

    RUN_OUT = "title_run_out", "Run out"
    WEAK_LAST = "title_weak_last", "The weak card last"
    UNANSWERABLE = "title_unanswerable", "A shape that they can't answer"
    FREE_KICKER = "title_free_kicker", "A free kicker"
    CONTROL = "title_control", "Keep control"
    FORCE_OUT = "title_force_out", "Force out a stopper"
    BREAK_UP = "title_break_up", "Make them break up their cards"
    SHAPE = "title_shape", "Choose the shape"
    SPLIT = "title_split", "Split a pair or a bomb"
    KEEP_WHOLE = "title_keep_whole", "Keep combinations whole"
    GUARD = "title_guard", "Keep a guard"
    TAKE_LEAD = "title_take_lead", "Take the lead"
    SHED_LOW = "title_shed_low", "Shed weak cards"
    NO_FREE_RIDE = "title_no_free_ride", "No free ride for them"
    ONE_CARD = "title_one_card", "Mind the last card"
    BLOCK = "title_block", "Block the landlord"
    FEED = "title_feed", "Feed the partner"
    LET_PARTNER = "title_let_partner", "Don't overtake the partner"


class Merit(Reason):
    """What a move does well. "You" is the mover, and "they" are the other side."""

    BUT_FOR_BOMBS = "merit_but_for_bombs", "{fact}, unless they use a bomb"
    GOES_OUT = "merit_goes_out", "{move} is your whole hand, so it ends the game at once"
    RUNS = "merit_runs", "they can't beat any of {plays}, so play them one after another and you never lose the lead"
    WEAK_LAST = (
        "merit_weak_last",
        "they can't beat {tops}, so start there and keep {last} for the end. Once your hand is empty, it doesn't "
        "matter what they hold",
    )
    LEAVES_TRICK = (
        "merit_leaves_trick",
        "{last} is your partner's, and either of you may win for both. A pass saves your cards and lets your partner "
        "go on",
    )
    MUST_NOT_OVERTAKE = (
        "merit_must_not_overtake",
        "{last} is your partner's, and beating it with anything loses. Pass, and let your partner go on",
    )
    PASS_KEEPS_WHOLE = (
        "merit_pass_keeps_whole",
        "you can beat {last} only by breaking something up, as {play} would break {groups}. A pass keeps your hand in"
        " shape",
    )
    KEEPS_GUARD = (
        "merit_keeps_guard",
        "if you spent {guard} now, you would have nothing left to stop their {threat}. A pass keeps it",
    )
    SAVES_TOP = (
        "merit_saves_top",
        "beating {last} would cost you {top}. A pass saves that to take the lead when you need it more",
    )
    NO_SINGLE = (
        "merit_no_single",
        "an opponent has one card left, and one card can't follow {move}. A single such as {low} could let it out",
    )
    HIGH_SINGLE = (
        "merit_high_single",
        "an opponent has one card left, so play your singles from the top: {move} now, and {low} as late as you can",
    )
    FEEDS_ONE_CARD = (
        "merit_feeds_one_card",
        "your partner has one card left, and {move}, your lowest, is the easiest for it to beat",
    )
    FEEDS_OUT = (
        "merit_feeds_out",
        "your partner's whole hand is {reply}, which beats {move}. If your partner goes out, you win too",
    )
    FEEDS = "merit_feeds", "{move} lets your partner get in with {reply}. If your partner passed on it, you would lose"
    SHUTS_OUT = (
        "merit_shuts_out",
        "with only {low} on the table, they could slip in a loose card ({rides}), and you would lose. {move} is high "
        "enough to stop that",
    )
    BLOCKS = (
        "merit_blocks",
        "the landlord plays right after you, and could slip in a low card on {low}. On {move} it takes a higher one",
    )
    NEEDS_KICKER = (
        "merit_needs_kicker",
        "{body} takes {kickers} along, so you needn't find a turn for that later. Played alone, {body} loses",
    )
    FREE_KICKER = (
        "merit_free_kicker",
        "on its own, {kickers} would take a turn and could lose the lead. With {body} it goes for free",
    )
    NO_SUCH_SHAPE = (
        "merit_no_such_shape",
        "they have no play shaped like {move}, so you get rid of those cards and lead again",
    )
    NONE_HIGHER = (
        "merit_none_higher",
        "they have nothing higher of the same shape as {move}, so you get rid of those cards and lead again",
    )
    FORCES_OUT = (
        "merit_forces_out",
        "to beat {move} they must spend a stopper ({stoppers}), and then they can't beat your {freed}. If they pass, "
        "you win the trick",
    )
    MUST_BREAK = (
        "merit_must_break",
        "they can beat {move} only by breaking up a combination ({groups}), which leaves them more to get rid of",
    )
    PAIRS_NOT_SINGLES = (
        "merit_pairs_not_singles",
        "they win a fight of singles with {tops}, and every single that you could lead loses. Lead pairs instead",
    )
    NO_PAIRS = (
        "merit_no_pairs",
        "they win a fight of pairs with {tops}, and every pair that you could lead loses. Lead singles instead",
    )
    SINGLES_NOT_PAIRS = (
        "merit_singles_not_pairs",
        "they win a fight of pairs with {tops}, and every pair that you could lead loses. Lead singles: once they "
        "split those pairs to stop you, your {pair} is the top pair",
    )
    SPLITS = (
        "merit_splits",
        "{whole} in one piece takes part in only one trick, and that loses. Play just {move}, and keep the rest for "
        "another trick",
    )
    TWO_TRICKS = "merit_two_tricks", "they can't beat {move}, so {whole} played in parts can win more than one trick"
    COMES_BACK = (
        "merit_comes_back",
        "{move} doesn't give the lead away for good: whatever they put on it, your {top} can take it back",
    )
    AND_NEEDED = "merit_and_needed", "{fact}. Without {top} you would lose"
    SPARE_TOP = (
        "merit_spare_top",
        "they can't beat {move}, so you lead again, and your {top} is still as high as any single of theirs",
    )
    TAKES_LEAD = "merit_takes_lead", "they can't beat {move}, so it wins the trick, and you choose what is played next"
    MUST_TAKE_LEAD = (
        "merit_must_take_lead",
        "if you pass, you lose. They can't beat {move}, so it wins the trick, and you choose what is played next",
    )
    STRANDED = "merit_stranded", "{move} is too low to beat anything, so it can only go when you lead. You lead now"
    RIDES = "merit_rides", "{move} belongs to no combination, and {last} lets you get rid of it without spending a lead"
    MUST_RIDE = (
        "merit_must_ride",
        "{move} belongs to no combination, and {last} lets you get rid of it without spending a lead. If you pass, "
        "you lose",
    )
    LOWEST_FIRST = (
        "merit_lowest_first",
        "{move} is the hardest of its kind to get rid of, so lead it while you can. A higher one, such as {higher}, "
        "has more chances to follow later",
    )
    LONG_PLAY = "merit_long_play", "{move} gets rid of many cards in one turn, and what is left stays tidy: {rest}"


class Fault(Reason):
    """What a move does badly."""

    WINS_INSTEAD = "fault_wins_instead", "{better} wins instead; {fact}"
    PASS_LETS_RUN = "fault_pass_lets_run", "after a pass they play out {plays}, and you can't stop them on the way"
    RISKS_ONE_CARD = "fault_risks_one_card", "an opponent has one card left, and goes out if it is higher than {move}"
    LETS_OUT = "fault_lets_out", "an opponent's whole hand is {reply}, and {move} is just what it needs to go out"
    LETS_RUN = (
        "fault_lets_run",
        "{move} gives up the lead for good. They take it with {reply}, and you can't stop the rest: {rest}",
    )
    OVERTAKES = "fault_overtakes", "{last} was your partner's, and {move} takes the trick away. A pass wins"
    NEEDLESS_KICKER = (
        "fault_needless_kicker",
        "you still need {kickers}, so don't throw it in as a kicker. Played alone, {better} wins",
    )
    WRONG_KICKER = (
        "fault_wrong_kicker",
        "{move} takes the wrong cards along. Get rid of {kickers} instead: {better} wins",
    )
    NO_KICKER = "fault_no_kicker", "{move} could have taken {kickers} along for free. {better} wins"
    BREAKS_WINNER = "fault_breaks_winner", "{move} breaks up {group}, which should go in one piece: {better} wins"
    BREAKS = (
        "fault_breaks",
        "{move} breaks up {groups}, and you must still find a turn for what is left of it: {pieces}",
    )
    BREAKS_BOMB = (
        "fault_breaks_bomb",
        "{move} breaks up {bomb}. In one piece, that beats any ordinary play and doubles the stake",
    )
    WASTES_KICKER = (
        "fault_wastes_kicker",
        "{move} throws {kickers} away as a kicker. A kicker's rank counts for nothing, so keep such high cards for "
        "winning tricks",
    )
    SHOULD_SPLIT = (
        "fault_should_split",
        "{move} spends in one trick cards that are worth more apart. Playing just {part} wins",
    )
    TOO_LOW = (
        "fault_too_low",
        "{move} is so low that they can slip in a loose card on it ({rides}). {better} stops that, and wins",
    )
    FREE_RIDE = "fault_free_ride", "on {move} they get rid of their loose {reply} for free, and go on to win"
    SPENDS_TOP = (
        "fault_spends_top",
        "nothing of its shape beats {top}, so it was your way to win the lead back. All that you have left of that "
        "shape is lower than their {theirs}",
    )
    SPENDS_TOP_UNSEEN = (
        "fault_spends_top_unseen",
        "nothing of its shape beats {top}, so it was your way to win the lead back. All that you have left of that "
        "shape is lower than {theirs}, which is still out",
    )
    SPENDS_HIGH_CARDS = (
        "fault_spends_high_cards",
        "this spends {spent}, which could have won the lead back later. What you keep is weaker: {best} is lower than "
        "their {theirs}",
    )
    SPENDS_HIGH_CARDS_UNSEEN = (
        "fault_spends_high_cards_unseen",
        "this spends {spent}, which could have won the lead back later. What you keep is weaker: {best} is lower than "
        "{theirs}, which is still out",
    )
    NEARLY_OUT = (
        "fault_nearly_out",
        "the opponent who played {last} has only a few cards left, and may go out if it keeps the lead. {better} "
        "makes it fight for that",
    )
    LEADS_HIGH = (
        "fault_leads_high",
        "{move} spends the higher cards and leaves you the lower. Lead {better}, and keep {move} for beating "
        "something later",
    )
    OVERPAYS = "fault_overpays", "{better} is high enough here, so there is no need to spend {move} yet"
    HIGH_KICKER = (
        "fault_high_kicker",
        "a kicker's rank counts for nothing, so {move} wastes a higher card than {better} does",
    )
    MORE_PLAYS = (
        "fault_more_plays",
        "you need fewer turns to go out after {better} than after {move}. It leaves just {rest}",
    )
    SPENDS_GUARD = "fault_spends_guard", "after {move} you have nothing left to stop their {threat}"
    THEIR_SHAPE = (
        "fault_their_shape",
        "{move} starts a fight in a shape where they have the last word: you can't beat their {top}, so they can take"
        " the lead",
    )
    LEAVES_STRANDED = (
        "fault_leaves_stranded",
        "after {move} you still hold {plays}. Each is too low to beat anything, so each needs a lead of its own",
    )
