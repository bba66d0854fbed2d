import type { Api, Options } from "../api/types";

type WithOptions<T> = Omit<T, "options"> & { options: Options };

export type ChallengeInvite = WithOptions<Api["ChallengeInvite"]>;
export type Summary = WithOptions<Api["ChallengeSummary"]>;
export type Challenge = WithOptions<Api["ChallengeView"]>;
export type RankedEntry = Api["RankedEntry"];
export type Daily = Api["DailyView"];
