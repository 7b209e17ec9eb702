plugins += {
  'steering': {
    'sources': files(
      'chasing.c',
      'climb.c',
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
