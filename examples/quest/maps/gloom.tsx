<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="gloom" tilewidth="32" tileheight="36" tilecount="8" columns="2">
 <image source="../art/gloom.png" width="64" height="144"/>
 <tile id="4" type="foe">
  <properties>
   <property name="health" type="int" value="8"/>
   <property name="range" type="int" value="40"/>
   <property name="speed" type="float" value="1.25"/>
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
  </animation>
 </tile>
</tileset>
