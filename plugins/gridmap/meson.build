plugins += {'gridmap': {'sources': files('gridmap.c')}}
