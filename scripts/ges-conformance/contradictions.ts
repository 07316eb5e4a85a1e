/** Cases from other releases, each with the sentence of the 0.4.0 specification that it contradicts. */
export const CONTRADICTIONS = new Map<string, string>([]);
