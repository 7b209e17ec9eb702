<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="16" tileheight="24" tilecount="1" columns="0" objectalignment="bottom">
 <tile id="5">
  <image source="torch.png" width="16" height="24"/>
 </tile>
</tileset>
