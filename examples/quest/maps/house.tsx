<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="house" tilewidth="64" tileheight="60" tilecount="1" columns="1">
 <image source="../art/house.png" width="64" height="60"/>
 <tile id="0">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="28" width="64" height="32"/>
  </objectgroup>
 </tile>
</tileset>
