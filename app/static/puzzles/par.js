const SCORE_AT_PAR = 10_000;

/** The score for a win in so many moves. @param {{par: number, moves: number}} view */
export const scoreAgainstPar = ({ par, moves }) => Math.round((SCORE_AT_PAR * par) / moves);
