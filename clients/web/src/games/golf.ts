import type { Guide } from "./guide";

export const golf: Guide = {
  timed: false,
  dealtCards: 0,
  pitch: "Clear as many cards as you can before the clock runs out.",
  lengths: [5, 15, 30, 60, 120, 180, 300, 600],
  steps: [
    {
      figure: "6C → 7H ← 8S",
      title: "One up or one down",
      text: "Tap the front card of a column if it is one rank from the pile. Suits do not matter.",
    },
    {
      figure: "QD KS AH 2C",
      title: "Keep the chain going",
      text: "Each card is a point, and the new top of the pile. King and Ace are neighbours.",
    },
    {
      figure: "?? → 4D",
      title: "Stuck? Flip",
      text: "Tap the stock for a new card. When a deal runs dry, the next one arrives at once.",
    },
  ],
  rules: [
    "A deal has seven columns of five cards, all face up, and 16 flips. You may flip even while a card could play.",
    "A deal ends when the columns are empty, or when the stock is empty and no card plays.",
    "There is no undo, no skip and no bonus. A tap on a card that does not play costs nothing.",
    "Your score is the cards cleared over all deals. A run lasts three minutes, unless a host chooses otherwise.",
    "Everyone in a race gets the same deals in the same order, hopeless ones included.",
    "Equal scores share a rank, and whoever got there first is listed first.",
  ],
  advice: [
    "Given a choice, take from the taller column.",
    "When you can go up or down, look at which way runs longer.",
    "Chains carry on through King and Ace.",
    "If a deal is hopeless, burn its flips to reach a fresh one.",
  ],
  keys: [
    ["1 – 7", "Play that column"],
    ["Space", "Flip (also S or 0)"],
  ],
};
