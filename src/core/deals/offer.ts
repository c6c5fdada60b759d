/** An amount in a deal's text. */
export interface Amount {
  /** An exact count of 1/10,000 of the currency unit. */
  units: bigint;
  /** Every currency that its sign can stand for. Null if it has no sign. */
  currencies: readonly string[] | null;
}

export interface Fraction {
  numerator: bigint;
  denominator: bigint;
}

/** Of `quantity` pieces bought together, `pieces` get the terms, and the rest cost the shelf price. */
export type Terms = { quantity: number; pieces: number } & (
  | { kind: 'share'; off: Fraction }
  | { kind: 'saving'; amount: Amount }
  | {
      kind: 'price';
      /** For all of the `pieces` together. */
      amount: Amount;
      /** The text could also give the price of one, as in `2 x $3` and `4 burgers for $3`. */
      mayBeForOne?: boolean;
    }
);

export type Offer = Terms & { needsCard: boolean };

export type UnreadReason =
  'combo' | 'condition' | 'reward' | 'vague' | 'measure' | 'wording' | 'currency' | 'implausible';

/** What a promotion text says, whatever the shelf price. A text with only a former price has no offers. */
export type Deal = { offers: readonly Offer[]; was?: Amount } | { unread: UnreadReason };
