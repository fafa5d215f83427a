import type { Guide } from "./guide";

export const canfield: Guide = {
  timed: true,
  dealtCards: 1,
  pitch: "Be quickest to build all four foundations. Every deal can be won.",
  lengths: [60, 180, 300, 600, 900, 1800, 3600],
  steps: [
    {
      figure: "QH KH AH 2H",
      title: "Build the foundations up",
      text: "All four start from the rank of the first card dealt there, and climb in suit. Ace follows King.",
    },
    {
      figure: "9S ← 8D ← 7C",
      title: "Build the columns down",
      text: "Alternate red and black. Columns move only whole, and a gap fills from the reserve.",
    },
    {
      figure: "?? → 3C JD 5S",
      title: "Turn three at a time",
      text: "Only the top card of the waste plays. Tap or drag a card to move it, and undo freely.",
    },
  ],
  rules: [
    "The top cards of the 13-card reserve and of the waste may go to a foundation or onto a column.",
    "A column’s front card may go to a foundation, and never comes back.",
    "Ranks always wrap: an Ace goes on a King on a foundation, and a King on an Ace in a column.",
    "A whole column moves onto another when its most buried card fits. A column is never split.",
    "An emptied column takes the reserve’s top card at once. When the reserve is gone, it takes only the waste’s top card.",
    "With the stock empty, tap it to turn the waste back over, as often as you like.",
    "A tapped card goes to its foundation if it can. If it has several other places to go, they light up for you to choose. Dragging makes any legal move.",
    "Undo takes back any move, and costs only time. The clock never pauses.",
    "Winners rank by time, and everyone else by the cards on their foundations.",
  ],
  advice: [
    "The reserve decides the game, and moving a whole column frees a card from it.",
    "Playing from the waste regroups the later threes on your next pass.",
    "A card that has gone to a foundation is no longer a landing place.",
    "Once the reserve is gone, spend an empty column on the waste card that unlocks most.",
    "The deal can be won, so undo before you give up.",
  ],
  keys: [
    ["1 – 4", "Play that column, or choose it as the target"],
    ["R", "Play the reserve"],
    ["W", "Play the waste"],
    ["Shift", "With one of those: choose where the card goes"],
    ["F", "Choose the foundation as the target"],
    ["Space", "Turn the stock (also S)"],
    ["U", "Undo (also Z or Backspace)"],
    ["Esc", "Cancel a choice"],
  ],
};
