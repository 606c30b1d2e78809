"""Why a match can't be played, saved or resumed."""

from ddz_core.base.errors import Reason


class ArenaReason(Reason):
    WANTED_SPRT = "arena_wanted_sprt", "a ddz.arena.Sprt"
    WANTED_NUMBER = "arena_wanted_number", "a number"
    WANTED_PATH = "arena_wanted_path", "a path"
    WANTED_FUNCTION = "arena_wanted_function", "a function"
    WANTED_GAME = "arena_wanted_game", "a ddz.Game"

    BOT_COUNT = "arena_bot_count", "a match has two or three bots, not {count}; a league takes more"
    LEAGUE_SIZE = "arena_league_size", "a league has from 2 to {most} bots, not {count}"
    SPRT_OF_TWO = "arena_sprt_of_two", "a sequential test compares two bots, the new one first"
    SPRT_ORDER = "arena_sprt_order", "a sequential test needs elo0 below elo1, both from -{most} to {most}"
    SPRT_RATE = "arena_sprt_rate", "{argument} must be above 0 and below 0.5"
    TIME_LIMIT = "arena_time_limit", "{argument} must be above 0"
    NO_RATINGS = "arena_no_ratings", "only a league has ratings to plot"
    NEEDS_MATPLOTLIB = "arena_needs_matplotlib", "a plot needs Matplotlib: pip install matplotlib"

    NO_DEALS = "arena_no_deals", "{file} has no deals"
    ENCODING_WITHOUT_FILE = "arena_encoding_without_file", "{argument} needs a file of deals"
    IN_DEAL = "arena_in_deal", "deal {deal:,}: {cause}"
    NOBODY_BIDS = "arena_nobody_bids", "no bot has bid in {count} deals in a row"
    GAME_BEGUN = "arena_game_begun", "the game has begun, and a deal must be at its start"
    OTHER_RULES = "arena_other_rules", "the game's rules are {theirs}, and the match's are {rules}"
    FILES_RULES = (
        "arena_files_rules",
        "the file gives this deal the rules {theirs}, and the match's are {rules}; give the match the same rules",
    )
    OTHER_SHOWN = (
        "arena_other_shown",
        "the deal has other shown hands than the match; give the match the same ones",
    )
    HAS_LANDLORD = "arena_has_landlord", "the game has its landlord, and the match is with bidding"
    NO_LANDLORD = "arena_no_landlord", "the game has no landlord, and the match is without bidding"

    NOTHING_TO_RESUME = "arena_nothing_to_resume", "{argument} needs the file that the games are saved in"
    SAVE_EXISTS = "arena_save_exists", "{path} exists, and is left as it is; resume it, or save under another name"
    CANT_SAVE = "arena_cant_save", "can't write {path}: {detail}"
    NOT_A_FILE = "arena_not_a_file", "can't write {path}: it is a folder, a device or a pipe"
    SAVE_IN_USE = "arena_save_in_use", "another run is saving to {path}"
    CANT_RESUME = "arena_cant_resume", "can't resume {path}, line {line}: {cause}"
    NOT_FROM_ARENA = "arena_not_from_arena", "it is no game that the arena saved"
    OTHER_BOTS = "arena_other_bots", "its bots are {theirs}, where this match has {bots}"
    OTHER_DEAL = "arena_other_deal", "it has another deal; the seed, the deals and the bidding must be as they were"
