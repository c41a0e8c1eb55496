<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="toadstool" tilewidth="16" tileheight="18" tilecount="16" columns="4">
 <image source="../art/toadstool.png" width="64" height="72"/>
 <tile id="8" type="foe">
  <properties>
   <property name="health" type="int" value="2"/>
   <property name="range" type="int" value="7"/>
   <property name="speed" type="float" value="0.75"/>
  </properties>
  <animation>
   <frame tileid="0" duration="150"/>
   <frame tileid="1" duration="150"/>
   <frame tileid="2" duration="150"/>
   <frame tileid="3" duration="150"/>
   <frame tileid="4" duration="150"/>
   <frame tileid="5" duration="150"/>
   <frame tileid="6" duration="150"/>
   <frame tileid="7" duration="150"/>
   <frame tileid="8" duration="150"/>
   <frame tileid="9" duration="150"/>
   <frame tileid="10" duration="150"/>
   <frame tileid="11" duration="150"/>
   <frame tileid="12" duration="150"/>
   <frame tileid="13" duration="150"/>
   <frame tileid="14" duration="150"/>
   <frame tileid="15" duration="150"/>
  </animation>
 </tile>
</tileset>
