plugins += {
  'combat': {'sources': files('attacks.c', 'combat.c', 'mending.c', 'missiles.c')},
}
