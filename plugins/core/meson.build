plugins += {
  'core': {
    'sources': files('core.c', 'entities.c', 'functions.c', 'moving.c', 'signals.c', 'stats.c'),
  },
}
