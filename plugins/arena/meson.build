plugins += {'arena': {
  'sources': files('arena.c', 'client.c', 'opening.c', 'ruleset.c', 'steps.c'),
  'shown': files('client.c'),
}}
