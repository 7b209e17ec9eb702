<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="Rock &amp; Mud" tilewidth="16" tileheight="8" spacing="2" margin="1" tilecount="6" columns="3">
 <image source="rock.png" trans="ff00ff" width="54" height="20"/>
 <tile id="1" probability="0.5">
  <properties>
   <property name="solid" type="bool" value="true"/>
   <property name="sound" value="thud"/>
  </properties>
 </tile>
 <tile id="4">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="4"/>
  </objectgroup>
  <animation>
   <frame tileid="4" duration="100"/>
   <frame tileid="5" duration="250"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="Ground" type="corner" tile="-1">
   <wangcolor name="Mud" color="#804000" tile="-1" probability="1"/>
   <wangcolor name="Rock" color="#808080" tile="-1" probability="1"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="3" wangid="0,1,0,2,0,2,0,1"/>
  </wangset>
 </wangsets>
</tileset>
