runtime_sources += files(
  'agent.c',
  'assess.c',
  'decision.c',
  'follow.c',
  'goap.c',
  'round.c',
  'sandbox.c',
  'sandbox_decide.c',
  'sandbox_problem.c',
  'verdicts.c',
)
