"""Explanations of moves and their ideas, advice, reviews of games, and strategy trees."""

from ddz.analysis._advise import AdvisedMove, GameAdvice, HiddenHand, advise
from ddz.analysis._explain import Explanation, explain
from ddz.analysis._ideas import IDEAS, idea_title, main_idea
from ddz.analysis._judgements import Judgement
from ddz.analysis._review import review
from ddz.analysis._reviewed import PlayerSummary, Review, ReviewedBid, ReviewedMove, Summary, summarize_players
from ddz.analysis._strategy import Branch, Strategy, strategy

__all__ = [
    "IDEAS",
    "AdvisedMove",
    "Branch",
    "Explanation",
    "GameAdvice",
    "HiddenHand",
    "Judgement",
    "PlayerSummary",
    "Review",
    "ReviewedBid",
    "ReviewedMove",
    "Strategy",
    "Summary",
    "advise",
    "explain",
    "idea_title",
    "main_idea",
    "review",
    "strategy",
    "summarize_players",
]
