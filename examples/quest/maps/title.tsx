<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="title" tilewidth="174" tileheight="62" tilecount="1" columns="1">
 <image source="../art/title.png" width="174" height="62"/>
</tileset>
