plugins += {'arena': {
  'sources': files('arena.c', 'client.c', 'ruleset.c', 'steps.c'),
  'shown': files('client.c'),
}}
