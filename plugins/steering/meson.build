plugins += {
  'steering': {
    'sources': files(
      'chasing.c',
      'flocking.c',
      'follow.c',
      'plugin.c',
      'quarry.c',
      'route.c',
      'walls.c',
      'wander.c',
    ),
  },
}
