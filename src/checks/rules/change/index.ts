import { duplicatePull } from "./duplicate-pull.ts";
import { engineWithModel } from "./engine-with-model.ts";
import { outOfScope } from "./out-of-scope.ts";
import { settingsChange } from "./settings-change.ts";
import { strayFile } from "./stray-file.ts";
import { titleScope } from "./title-scope.ts";
import { topLevelIntro } from "./top-level-intro.ts";
import { trailingNewline } from "./trailing-newline.ts";
import { unrelatedCommits } from "./unrelated-commits.ts";
import { unresolvedReview } from "./unresolved-review.ts";

/** In the order of the checklist. */
export const CHANGE_RULES = [
  outOfScope,
  strayFile,
  trailingNewline,
  topLevelIntro,
  engineWithModel,
  titleScope,
  unrelatedCommits,
  duplicatePull,
  unresolvedReview,
  settingsChange,
];
