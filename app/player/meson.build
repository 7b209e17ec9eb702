player_events = files('events.c')
player_sources = files('main.c', 'window.c') + player_events
sdl_dep = dependency('sdl2', include_type: 'system')
