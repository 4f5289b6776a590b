<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="8" tileheight="8" spacing="2" margin="1" tilecount="8" columns="4">
 <image source="sheet.png" width="40" height="20"/>
 <tile id="0" type="rock">
  <properties>
   <property name="hardness" type="int" value="3"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="1">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8">
    <polygon points="0,0 8,-8 8,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="2" type="one_way"/>
 <tile id="3" type="water">
  <animation>
   <frame tileid="3" duration="100"/>
   <frame tileid="7" duration="200"/>
  </animation>
 </tile>
 <tile id="4" type="Gold Coin">
  <properties>
   <property name="worth" type="int" value="1"/>
   <property name="shiny" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
