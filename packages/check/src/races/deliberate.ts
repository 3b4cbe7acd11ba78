/** Races that GPU runtimes have on purpose, as suppressions. Their users can do nothing about them. */
export const DELIBERATE_RACES = [
  // In GCC's libgomp every team stores the same settings in these, while the teams before it read them.
  "races:gomp_global_icv",
  "races:gomp_num_teams_var",
];
