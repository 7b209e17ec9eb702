plugins += {'mapgen': {'sources': files('groups.c', 'land.c', 'layout.c', 'mapgen.c', 'style.c')}}
