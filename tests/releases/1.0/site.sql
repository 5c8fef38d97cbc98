BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0004');
CREATE TABLE bests (
	player_id INTEGER NOT NULL, 
	board VARCHAR(96) NOT NULL, 
	play_id VARCHAR(24) NOT NULL, 
	minus_score BIGINT NOT NULL, 
	tie1 BIGINT NOT NULL, 
	tie2 BIGINT NOT NULL, 
	earned_ms BIGINT NOT NULL, 
	PRIMARY KEY (player_id, board), 
	FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE, 
	FOREIGN KEY(play_id) REFERENCES plays (id) ON DELETE CASCADE
);
INSERT INTO "bests" VALUES(1,'all/simon/strict','yjrpyx6nne776dd7',-3,0,0,1772625601800);
INSERT INTO "bests" VALUES(1,'day 2026-03-04/simon/strict','yjrpyx6nne776dd7',-3,0,0,1772625601800);
INSERT INTO "bests" VALUES(1,'week 2026-03-02/simon/strict','yjrpyx6nne776dd7',-3,0,0,1772625601800);
INSERT INTO "bests" VALUES(1,'all/keybeats/lives','ustkcwtfe3ddw65r',-60,0,0,1772625603600);
INSERT INTO "bests" VALUES(1,'day 2026-03-04/keybeats/lives','ustkcwtfe3ddw65r',-60,0,0,1772625603600);
INSERT INTO "bests" VALUES(1,'week 2026-03-02/keybeats/lives','ustkcwtfe3ddw65r',-60,0,0,1772625603600);
INSERT INTO "bests" VALUES(1,'all/blinks/duel','9p3xj7r7fshwx47p',-4,0,0,1772625612220);
INSERT INTO "bests" VALUES(1,'day 2026-03-04/blinks/duel','9p3xj7r7fshwx47p',-4,0,0,1772625612220);
INSERT INTO "bests" VALUES(1,'week 2026-03-02/blinks/duel','9p3xj7r7fshwx47p',-4,0,0,1772625612220);
INSERT INTO "bests" VALUES(1,'all/tiles/easy','pyj8dhyksxqwjdxq',-10000,22,1100,1772625622140);
INSERT INTO "bests" VALUES(1,'day 2026-03-04/tiles/easy','pyj8dhyksxqwjdxq',-10000,22,1100,1772625622140);
INSERT INTO "bests" VALUES(1,'week 2026-03-02/tiles/easy','pyj8dhyksxqwjdxq',-10000,22,1100,1772625622140);
INSERT INTO "bests" VALUES(1,'all/pipes/small','dkhcvw62uss23ptd',-10000,8,400,1772625622540);
INSERT INTO "bests" VALUES(1,'day 2026-03-04/pipes/small','dkhcvw62uss23ptd',-10000,8,400,1772625622540);
INSERT INTO "bests" VALUES(1,'week 2026-03-02/pipes/small','dkhcvw62uss23ptd',-10000,8,400,1772625622540);
INSERT INTO "bests" VALUES(1,'all/4096/full-board','fnctpmwfeyx9rsv6',-28,21,1050,1772625623590);
INSERT INTO "bests" VALUES(1,'day 2026-03-04/4096/full-board','fnctpmwfeyx9rsv6',-28,21,1050,1772625623590);
INSERT INTO "bests" VALUES(1,'week 2026-03-02/4096/full-board','fnctpmwfeyx9rsv6',-28,21,1050,1772625623590);
INSERT INTO "bests" VALUES(1,'daily 2026-03-04/simon','2cqy97gkqm8qzzmk',-2,0,0,1772625624490);
INSERT INTO "bests" VALUES(1,'all/simon/standard','r3ct596xzhbrtmaz',-2,0,0,1772625625390);
INSERT INTO "bests" VALUES(1,'day 2026-03-04/simon/standard','r3ct596xzhbrtmaz',-2,0,0,1772625625390);
INSERT INTO "bests" VALUES(1,'week 2026-03-02/simon/standard','r3ct596xzhbrtmaz',-2,0,0,1772625625390);
CREATE TABLE counters (
	"key" VARCHAR(64) NOT NULL, 
	hits INTEGER NOT NULL, 
	expires_ms BIGINT NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "counters" VALUES('65cd72593ee4dca028cd1bee8991082f428e6b25ff5711ac0bb8317ca1226cff',1,1772629200000);
INSERT INTO "counters" VALUES('3c91da3abd1764c1d1f7f99f771d93f2637d2a7e4fe8b13efd1d8afb6a499868',1,1772629200000);
INSERT INTO "counters" VALUES('0f7de99631d65f19b4c2ee1369130f626bfa686a616289de2ee4165673733ef7',1,1772629200000);
CREATE TABLE moves (
	play_id VARCHAR(24) NOT NULL, 
	seq INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	turn INTEGER, 
	at_ms BIGINT NOT NULL, 
	move TEXT NOT NULL, 
	PRIMARY KEY (play_id, seq), 
	FOREIGN KEY(play_id) REFERENCES plays (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "moves" VALUES('2cqy97gkqm8qzzmk',0,1,0,300,'{"press":3}');
INSERT INTO "moves" VALUES('2cqy97gkqm8qzzmk',1,1,1,900,'{"press":3}');
INSERT INTO "moves" VALUES('2cqy97gkqm8qzzmk',2,1,2,900,'{"press":1}');
INSERT INTO "moves" VALUES('2cqy97gkqm8qzzmk',3,1,3,900,'{"press":0}');
INSERT INTO "moves" VALUES('8fb7y345bf8zxwud',0,1,0,0,'{"slide":3}');
INSERT INTO "moves" VALUES('8fb7y345bf8zxwud',1,1,1,0,'{"slide":4}');
INSERT INTO "moves" VALUES('8fb7y345bf8zxwud',2,1,2,0,'{"slide":5}');
INSERT INTO "moves" VALUES('9p3xj7r7fshwx47p',0,1,0,4220,'{"step":"right"}');
INSERT INTO "moves" VALUES('9p3xj7r7fshwx47p',1,1,1,4220,'{"step":"down"}');
INSERT INTO "moves" VALUES('9p3xj7r7fshwx47p',2,1,2,4220,'{"step":"up"}');
INSERT INTO "moves" VALUES('9p3xj7r7fshwx47p',3,2,0,4240,'{"step":"right"}');
INSERT INTO "moves" VALUES('9p3xj7r7fshwx47p',4,2,1,4240,'{"step":"down"}');
INSERT INTO "moves" VALUES('9p3xj7r7fshwx47p',5,2,2,4240,'{"step":"up"}');
INSERT INTO "moves" VALUES('9p3xj7r7fshwx47p',6,1,3,8620,'{"step":"right"}');
INSERT INTO "moves" VALUES('9p3xj7r7fshwx47p',7,1,4,8620,'{"step":"down"}');
INSERT INTO "moves" VALUES('9p3xj7r7fshwx47p',8,1,5,8620,'{"step":"up"}');
INSERT INTO "moves" VALUES('9p3xj7r7fshwx47p',9,1,6,8620,'{"step":"down"}');
INSERT INTO "moves" VALUES('9p3xj7r7fshwx47p',10,2,3,8640,'{"step":"up"}');
INSERT INTO "moves" VALUES('9p3xj7r7fshwx47p',11,1,7,13020,'{"step":"right"}');
INSERT INTO "moves" VALUES('9p3xj7r7fshwx47p',12,1,8,13020,'{"step":"down"}');
INSERT INTO "moves" VALUES('9p3xj7r7fshwx47p',13,1,9,13020,'{"step":"up"}');
INSERT INTO "moves" VALUES('9p3xj7r7fshwx47p',14,1,10,13020,'{"step":"down"}');
INSERT INTO "moves" VALUES('9p3xj7r7fshwx47p',15,2,4,13040,'{"step":"up"}');
INSERT INTO "moves" VALUES('9p3xj7r7fshwx47p',16,1,11,17420,'{"step":"right"}');
INSERT INTO "moves" VALUES('9p3xj7r7fshwx47p',17,1,12,17420,'{"step":"down"}');
INSERT INTO "moves" VALUES('9p3xj7r7fshwx47p',18,1,13,17420,'{"step":"up"}');
INSERT INTO "moves" VALUES('9p3xj7r7fshwx47p',19,1,14,17420,'{"step":"down"}');
INSERT INTO "moves" VALUES('9p3xj7r7fshwx47p',20,2,5,17440,'{"step":"up"}');
INSERT INTO "moves" VALUES('dkhcvw62uss23ptd',0,1,0,400,'{"rotate":14}');
INSERT INTO "moves" VALUES('dkhcvw62uss23ptd',1,1,1,400,'{"rotate":14}');
INSERT INTO "moves" VALUES('dkhcvw62uss23ptd',2,1,2,400,'{"rotate":13}');
INSERT INTO "moves" VALUES('dkhcvw62uss23ptd',3,1,3,400,'{"rotate":13}');
INSERT INTO "moves" VALUES('dkhcvw62uss23ptd',4,1,4,400,'{"rotate":18}');
INSERT INTO "moves" VALUES('dkhcvw62uss23ptd',5,1,5,400,'{"rotate":18}');
INSERT INTO "moves" VALUES('dkhcvw62uss23ptd',6,1,6,400,'{"rotate":18}');
INSERT INTO "moves" VALUES('dkhcvw62uss23ptd',7,1,7,400,'{"rotate":21}');
INSERT INTO "moves" VALUES('dwh6784c2wv7g7eg',0,1,0,0,'{"rotate":9}');
INSERT INTO "moves" VALUES('dwh6784c2wv7g7eg',1,1,1,0,'{"rotate":13}');
INSERT INTO "moves" VALUES('dwh6784c2wv7g7eg',2,1,2,0,'{"rotate":19}');
INSERT INTO "moves" VALUES('fnctpmwfeyx9rsv6',0,1,0,50,'{"slide":"right"}');
INSERT INTO "moves" VALUES('fnctpmwfeyx9rsv6',1,1,1,100,'{"slide":"left"}');
INSERT INTO "moves" VALUES('fnctpmwfeyx9rsv6',2,1,2,150,'{"slide":"left"}');
INSERT INTO "moves" VALUES('fnctpmwfeyx9rsv6',3,1,3,200,'{"slide":"left"}');
INSERT INTO "moves" VALUES('fnctpmwfeyx9rsv6',4,1,4,250,'{"slide":"up"}');
INSERT INTO "moves" VALUES('fnctpmwfeyx9rsv6',5,1,5,300,'{"slide":"up"}');
INSERT INTO "moves" VALUES('fnctpmwfeyx9rsv6',6,1,6,350,'{"slide":"up"}');
INSERT INTO "moves" VALUES('fnctpmwfeyx9rsv6',7,1,7,400,'{"slide":"down"}');
INSERT INTO "moves" VALUES('fnctpmwfeyx9rsv6',8,1,8,450,'{"slide":"up"}');
INSERT INTO "moves" VALUES('fnctpmwfeyx9rsv6',9,1,9,500,'{"slide":"right"}');
INSERT INTO "moves" VALUES('fnctpmwfeyx9rsv6',10,1,10,550,'{"slide":"left"}');
INSERT INTO "moves" VALUES('fnctpmwfeyx9rsv6',11,1,11,600,'{"slide":"left"}');
INSERT INTO "moves" VALUES('fnctpmwfeyx9rsv6',12,1,12,650,'{"slide":"left"}');
INSERT INTO "moves" VALUES('fnctpmwfeyx9rsv6',13,1,13,700,'{"slide":"left"}');
INSERT INTO "moves" VALUES('fnctpmwfeyx9rsv6',14,1,14,750,'{"slide":"left"}');
INSERT INTO "moves" VALUES('fnctpmwfeyx9rsv6',15,1,15,800,'{"slide":"left"}');
INSERT INTO "moves" VALUES('fnctpmwfeyx9rsv6',16,1,16,850,'{"slide":"left"}');
INSERT INTO "moves" VALUES('fnctpmwfeyx9rsv6',17,1,17,900,'{"slide":"left"}');
INSERT INTO "moves" VALUES('fnctpmwfeyx9rsv6',18,1,18,950,'{"slide":"right"}');
INSERT INTO "moves" VALUES('fnctpmwfeyx9rsv6',19,1,19,1000,'{"slide":"left"}');
INSERT INTO "moves" VALUES('fnctpmwfeyx9rsv6',20,1,20,1050,'{"slide":"right"}');
INSERT INTO "moves" VALUES('gppgzc7amr9n3jq7',0,1,0,300,'{"press":0}');
INSERT INTO "moves" VALUES('gppgzc7amr9n3jq7',1,1,1,900,'{"press":0}');
INSERT INTO "moves" VALUES('gppgzc7amr9n3jq7',2,1,2,900,'{"press":0}');
INSERT INTO "moves" VALUES('mdhxwtxg333tm8yf',0,1,0,4220,'{"step":"left"}');
INSERT INTO "moves" VALUES('mdhxwtxg333tm8yf',1,1,1,4220,'{"step":"down"}');
INSERT INTO "moves" VALUES('mdhxwtxg333tm8yf',2,1,2,4220,'{"step":"down"}');
INSERT INTO "moves" VALUES('pyj8dhyksxqwjdxq',0,1,0,1100,'{"slide":3}');
INSERT INTO "moves" VALUES('pyj8dhyksxqwjdxq',1,1,1,1100,'{"slide":4}');
INSERT INTO "moves" VALUES('pyj8dhyksxqwjdxq',2,1,2,1100,'{"slide":5}');
INSERT INTO "moves" VALUES('pyj8dhyksxqwjdxq',3,1,3,1100,'{"slide":2}');
INSERT INTO "moves" VALUES('pyj8dhyksxqwjdxq',4,1,4,1100,'{"slide":1}');
INSERT INTO "moves" VALUES('pyj8dhyksxqwjdxq',5,1,5,1100,'{"slide":0}');
INSERT INTO "moves" VALUES('pyj8dhyksxqwjdxq',6,1,6,1100,'{"slide":3}');
INSERT INTO "moves" VALUES('pyj8dhyksxqwjdxq',7,1,7,1100,'{"slide":4}');
INSERT INTO "moves" VALUES('pyj8dhyksxqwjdxq',8,1,8,1100,'{"slide":5}');
INSERT INTO "moves" VALUES('pyj8dhyksxqwjdxq',9,1,9,1100,'{"slide":2}');
INSERT INTO "moves" VALUES('pyj8dhyksxqwjdxq',10,1,10,1100,'{"slide":1}');
INSERT INTO "moves" VALUES('pyj8dhyksxqwjdxq',11,1,11,1100,'{"slide":4}');
INSERT INTO "moves" VALUES('pyj8dhyksxqwjdxq',12,1,12,1100,'{"slide":7}');
INSERT INTO "moves" VALUES('pyj8dhyksxqwjdxq',13,1,13,1100,'{"slide":8}');
INSERT INTO "moves" VALUES('pyj8dhyksxqwjdxq',14,1,14,1100,'{"slide":5}');
INSERT INTO "moves" VALUES('pyj8dhyksxqwjdxq',15,1,15,1100,'{"slide":4}');
INSERT INTO "moves" VALUES('pyj8dhyksxqwjdxq',16,1,16,1100,'{"slide":7}');
INSERT INTO "moves" VALUES('pyj8dhyksxqwjdxq',17,1,17,1100,'{"slide":6}');
INSERT INTO "moves" VALUES('pyj8dhyksxqwjdxq',18,1,18,1100,'{"slide":3}');
INSERT INTO "moves" VALUES('pyj8dhyksxqwjdxq',19,1,19,1100,'{"slide":4}');
INSERT INTO "moves" VALUES('pyj8dhyksxqwjdxq',20,1,20,1100,'{"slide":5}');
INSERT INTO "moves" VALUES('pyj8dhyksxqwjdxq',21,1,21,1100,'{"slide":8}');
INSERT INTO "moves" VALUES('r3ct596xzhbrtmaz',0,1,0,300,'{"press":2}');
INSERT INTO "moves" VALUES('r3ct596xzhbrtmaz',1,1,1,900,'{"press":2}');
INSERT INTO "moves" VALUES('r3ct596xzhbrtmaz',2,1,2,900,'{"press":0}');
INSERT INTO "moves" VALUES('tb9abf8chykn4gh2',0,1,0,300,'{"press":3}');
INSERT INTO "moves" VALUES('tb9abf8chykn4gh2',1,1,1,300,'{"press":0}');
INSERT INTO "moves" VALUES('ustkcwtfe3ddw65r',0,1,0,300,'{"press":5}');
INSERT INTO "moves" VALUES('ustkcwtfe3ddw65r',1,1,1,900,'{"press":5}');
INSERT INTO "moves" VALUES('ustkcwtfe3ddw65r',2,1,2,900,'{"press":0}');
INSERT INTO "moves" VALUES('ustkcwtfe3ddw65r',3,1,3,1800,'{"press":5}');
INSERT INTO "moves" VALUES('ustkcwtfe3ddw65r',4,1,4,1800,'{"press":0}');
INSERT INTO "moves" VALUES('ustkcwtfe3ddw65r',5,1,5,1800,'{"press":4}');
INSERT INTO "moves" VALUES('ustkcwtfe3ddw65r',6,1,6,1800,'{"press":2}');
INSERT INTO "moves" VALUES('ustkcwtfe3ddw65r',7,1,7,1800,'{"press":2}');
INSERT INTO "moves" VALUES('ustkcwtfe3ddw65r',8,1,8,1800,'{"press":2}');
INSERT INTO "moves" VALUES('yjrpyx6nne776dd7',0,1,0,300,'{"press":0}');
INSERT INTO "moves" VALUES('yjrpyx6nne776dd7',1,1,1,900,'{"press":0}');
INSERT INTO "moves" VALUES('yjrpyx6nne776dd7',2,1,2,900,'{"press":2}');
INSERT INTO "moves" VALUES('yjrpyx6nne776dd7',3,1,3,1800,'{"press":0}');
INSERT INTO "moves" VALUES('yjrpyx6nne776dd7',4,1,4,1800,'{"press":2}');
INSERT INTO "moves" VALUES('yjrpyx6nne776dd7',5,1,5,1800,'{"press":3}');
INSERT INTO "moves" VALUES('yjrpyx6nne776dd7',6,1,6,1800,'{"press":1}');
INSERT INTO "moves" VALUES('ypfawfxkw6jwa3se',0,1,0,50,'{"slide":"right"}');
INSERT INTO "moves" VALUES('ypfawfxkw6jwa3se',1,1,1,100,'{"slide":"down"}');
INSERT INTO "moves" VALUES('ypfawfxkw6jwa3se',2,1,2,150,'{"slide":"up"}');
INSERT INTO "moves" VALUES('ypfawfxkw6jwa3se',3,1,3,200,'{"slide":"left"}');
INSERT INTO "moves" VALUES('ypfawfxkw6jwa3se',4,1,4,250,'{"slide":"left"}');
CREATE TABLE notices (
	id INTEGER NOT NULL, 
	topic VARCHAR(64) NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE pictures (
	id VARCHAR(24) NOT NULL, 
	owner_id INTEGER NOT NULL, 
	created_ms BIGINT NOT NULL, 
	webp BLOB NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(owner_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "pictures" VALUES('ht4x5d2zw2zdjhqq87te',1,1772625600000,X'5249464622000000574542505650384C160000002F3FC00F000750C02860FF034042F8FF5E8BE87FEA07');
CREATE TABLE players (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	username TEXT, 
	name_key TEXT, 
	password_hash TEXT, 
	recovery_hash VARCHAR(64), 
	created_ms BIGINT NOT NULL, 
	banned_ms BIGINT, 
	CONSTRAINT uq_players_name_key UNIQUE (name_key)
);
INSERT INTO "players" VALUES(1,'Ada','ada','$argon2id$v=19$m=32768,t=3,p=1$nv/LzJ7yRqSv6N/ZvFH/yg$1GrUUgmUNLE9wIg/827QxShbpfifYxQZJWyhPTKPZec','aaafbe0825998bdc49e8eb5e4bfcffc63b865145103ceeae89d78292bf7b351a',1772625600000,NULL);
INSERT INTO "players" VALUES(2,NULL,NULL,NULL,NULL,1772625626540,NULL);
CREATE TABLE plays (
	id VARCHAR(24) NOT NULL, 
	game VARCHAR(32) NOT NULL, 
	mode VARCHAR(32) NOT NULL, 
	rules_version INTEGER NOT NULL, 
	secret VARCHAR(64) NOT NULL, 
	opening TEXT NOT NULL, 
	state TEXT NOT NULL, 
	status VARCHAR(8) NOT NULL, 
	score BIGINT NOT NULL, 
	unranked VARCHAR(32), 
	revision INTEGER NOT NULL, 
	logged INTEGER NOT NULL, 
	turn1 INTEGER NOT NULL, 
	turn2 INTEGER NOT NULL, 
	created_ms BIGINT NOT NULL, 
	updated_ms BIGINT NOT NULL, 
	owner_id INTEGER, 
	seat1_id INTEGER, 
	seat2_id INTEGER, 
	house_seat INTEGER, 
	invite VARCHAR(24), 
	next_play_id VARCHAR(24), 
	wall_id INTEGER, 
	picture_id VARCHAR(24), 
	daily VARCHAR(10), 
	rival_id VARCHAR(24), 
	idempotency_key VARCHAR(64), 
	daily_entry VARCHAR(48), 
	PRIMARY KEY (id), 
	FOREIGN KEY(owner_id) REFERENCES players (id) ON DELETE SET NULL, 
	FOREIGN KEY(seat1_id) REFERENCES players (id) ON DELETE SET NULL, 
	FOREIGN KEY(seat2_id) REFERENCES players (id) ON DELETE SET NULL, 
	FOREIGN KEY(wall_id) REFERENCES walls (id) ON DELETE SET NULL, 
	FOREIGN KEY(picture_id) REFERENCES pictures (id) ON DELETE SET NULL
);
INSERT INTO "plays" VALUES('yjrpyx6nne776dd7','simon','strict',1,'d2c45501f3b3dd511e4d96548ec8763ed9c003f541a462a9407d3396e946195b','{"mode":"strict","status":"playing","sequence":[0],"position":0,"completed":0,"repeats":0,"playback_ms":0,"unranked":null,"mistakes":0}','{"mode":"strict","status":"lost","sequence":[0,2,3,0],"position":0,"completed":3,"repeats":0,"playback_ms":2820,"unranked":null,"mistakes":1}','lost',3,NULL,4,7,7,0,1772625600000,1772625601800,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('ustkcwtfe3ddw65r','keybeats','lives',1,'9286e38faff4bebd487f3324dedc2cf2f452c049c7e5bb1c9c033c4c85d2b1aa','{"mode":"lives","status":"playing","sequence":[5],"position":0,"completed":0,"repeats":0,"playback_ms":0,"unranked":null,"lives":3,"score":0,"beats":[],"played_ms":[],"pending":0,"tally":{"perfect":0,"great":0,"good":0,"miss":0,"early":0,"late":0}}','{"mode":"lives","status":"lost","sequence":[5,0,4,0],"position":0,"completed":3,"repeats":0,"playback_ms":2310,"unranked":null,"lives":0,"score":60,"beats":[],"played_ms":[],"pending":0,"tally":{"perfect":0,"great":0,"good":0,"miss":0,"early":0,"late":0}}','lost',60,NULL,6,9,9,0,1772625601800,1772625603600,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('9p3xj7r7fshwx47p','blinks','duel',1,'c2e9bc94b3dfbe9cb87701949677a014ce1cbdf2e1a2356cd9cfcefa97586e18','{"phase":"playing","players":[{"occupant":"person","lives":3,"turns":0,"completed":0,"position":0,"standing":"going","idle_since_ms":4200,"house_pause_ms":null,"lit_until_ms":{}},{"occupant":"person","lives":3,"turns":0,"completed":0,"position":0,"standing":"going","idle_since_ms":4200,"house_pause_ms":null,"lit_until_ms":{}}],"sequence":["right","down","up"],"attempt":1,"last_tries":null,"changed_ms":0,"phase_since_ms":0,"shows_at_ms":2000,"opens_at_ms":4200,"stepped":false,"ending":null,"winner":null}','{"phase":"over","players":[{"occupant":"person","lives":3,"turns":15,"completed":4,"position":4,"standing":"right","idle_since_ms":17420,"house_pause_ms":null,"lit_until_ms":{"right":18080,"down":18080,"up":18080}},{"occupant":"person","lives":0,"turns":6,"completed":3,"position":0,"standing":"wrong","idle_since_ms":17400,"house_pause_ms":null,"lit_until_ms":{"right":4880,"down":4880,"up":18080}}],"sequence":["right","down","up","down"],"attempt":4,"last_tries":["right","wrong"],"changed_ms":17440,"phase_since_ms":17440,"shows_at_ms":14540,"opens_at_ms":17400,"stepped":true,"ending":"lives","winner":1}','over',4,NULL,8,21,15,6,1772625603600,1772625621040,1,1,1,NULL,'4vxmy8h664s7yp74ptcz',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('pyj8dhyksxqwjdxq','tiles','easy',1,'090ff7fee72aa8995fa006107d6a44abb4197063f324f0e9ae177fb5af7f3ed2','{"mode":"easy","status":"playing","cells":[0,6,2,3,1,7,8,5,4],"turns":0,"elapsed_ms":0,"unranked":null,"size":3,"moves":0,"par":22,"trail":""}','{"mode":"easy","status":"won","cells":[1,2,3,4,5,6,7,8,0],"turns":22,"elapsed_ms":1100,"unranked":null,"size":3,"moves":22,"par":22,"trail":"adefcbadefcbehifehgdef"}','won',10000,NULL,1,22,22,0,1772625621040,1772625622140,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('dkhcvw62uss23ptd','pipes','small',1,'03d40fba4581a95745b0b797b987eca2207f7f216cbdaad93db8dc58ed37567e','{"mode":"small","status":"playing","cells":[12,9,3,6,4,5,6,10,10,5,10,9,7,9,6,6,12,12,6,12,1,9,10,10,9],"turns":0,"elapsed_ms":0,"unranked":null,"size":5,"moves":0,"par":8,"start":4,"end":20,"trail":[]}','{"mode":"small","status":"won","cells":[12,9,3,6,4,5,6,10,10,5,10,9,7,6,9,6,12,12,3,12,1,3,10,10,9],"turns":8,"elapsed_ms":400,"unranked":null,"size":5,"moves":8,"par":8,"start":4,"end":20,"trail":[18,18,21]}','won',10000,NULL,1,8,8,0,1772625622140,1772625622540,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('fnctpmwfeyx9rsv6','4096','full-board',1,'0f4e0bdff548ccf2fcaf3a9e1c7884ea38492b5dc4aede00e1da054832471478','{"mode":"full-board","status":"playing","cells":[2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],"turns":0,"elapsed_ms":0,"unranked":null,"score":0,"draws":[375643,2933313,2794099,2883580,1879580,2431350,3080822,2374701,1002648,68112,1907822,162145,2711002,2915511,3056166,2508895,2415688,3055284,1917002,1740200,1811773,1334271,1822229,685983,3593306,1739314,1402213,2021466,2193251,2775073,244611,2527069,3379627,17734,1606714,2274070,2183833,1473711,2456228,195664,1414849,1512382,3510368,1203180,1942169,3273175,636296,2279584,866759,3363342,1762461,2715648,2993095,1026752,2447448,2224176,562330,2978934,1425679,471586,672266,2405366,3031980,2372510]}','{"mode":"full-board","status":"lost","cells":[2,4,2,4,4,2,4,2,2,8,4,2,2,4,2,4],"turns":21,"elapsed_ms":1050,"unranked":null,"score":28,"draws":[1334271,1822229,685983,3593306,1739314,1402213,2021466,2193251,2775073,244611,2527069,3379627,17734,1606714,2274070,2183833,1473711,2456228,195664,1414849,1512382,3510368,1203180,1942169,3273175,636296,2279584,866759,3363342,1762461,2715648,2993095,1026752,2447448,2224176,562330,2978934,1425679,471586,672266,2405366,3031980,2372510,3117023,3046164,3012230,2221228,1035319,2149648,3156480,3426576,2855723,2949017,1020306,3060266,2517939,2846312,3548140,2226689,1219010,3277983,370590,2897214,3591017]}','lost',28,NULL,21,21,21,0,1772625622540,1772625623590,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('2cqy97gkqm8qzzmk','simon','strict',1,'6362e9784b0ec5ad7aadcfc4d5dc05308382a4cd7cee77c23814761e8a434954','{"mode":"strict","status":"playing","sequence":[3],"position":0,"completed":0,"repeats":0,"playback_ms":0,"unranked":null,"mistakes":0}','{"mode":"strict","status":"lost","sequence":[3,1,1],"position":0,"completed":2,"repeats":0,"playback_ms":1360,"unranked":null,"mistakes":1}','lost',2,NULL,3,4,4,0,1772625623590,1772625624490,1,1,NULL,NULL,NULL,NULL,NULL,NULL,'2026-03-04',NULL,NULL,'2026-03-04 simon');
INSERT INTO "plays" VALUES('r3ct596xzhbrtmaz','simon','standard',1,'18605a16c8a8a5e920314b58948f84e443f55c348705e5437df2ab579fb4ae09','{"mode":"standard","status":"playing","sequence":[2],"position":0,"completed":0,"repeats":0,"playback_ms":0,"unranked":null,"mistakes":0}','{"mode":"standard","status":"playing","sequence":[2,0,0],"position":0,"completed":2,"repeats":0,"playback_ms":1360,"unranked":null,"mistakes":0}','playing',2,NULL,2,3,3,0,1772625624490,1772625625390,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('gppgzc7amr9n3jq7','keybeats','lives',1,'525b54fdde3530d946127bf9409bc2fe6a366474970ec9401b852bc87706841f','{"mode":"lives","status":"playing","sequence":[0],"position":0,"completed":0,"repeats":0,"playback_ms":0,"unranked":null,"lives":3,"score":0,"beats":[],"played_ms":[],"pending":0,"tally":{"perfect":0,"great":0,"good":0,"miss":0,"early":0,"late":0}}','{"mode":"lives","status":"playing","sequence":[0,0,0],"position":0,"completed":2,"repeats":0,"playback_ms":1090,"unranked":null,"lives":3,"score":30,"beats":[],"played_ms":[],"pending":0,"tally":{"perfect":0,"great":0,"good":0,"miss":0,"early":0,"late":0}}','playing',30,NULL,2,3,3,0,1772625625390,1772625626290,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('8fb7y345bf8zxwud','tiles','easy',1,'e8a4163fbbea74d7820faf423938ee7a1ea20b1041f71a3cb245841415e480e7','{"mode":"easy","status":"playing","cells":[2,7,1,4,8,5,0,6,3],"turns":0,"elapsed_ms":0,"unranked":null,"size":3,"moves":0,"par":22,"trail":""}','{"mode":"easy","status":"playing","cells":[2,7,1,8,5,0,4,6,3],"turns":3,"elapsed_ms":0,"unranked":null,"size":3,"moves":3,"par":22,"trail":"gde"}','playing',0,NULL,1,3,3,0,1772625626290,1772625626290,1,1,NULL,NULL,NULL,NULL,NULL,'ht4x5d2zw2zdjhqq87te',NULL,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('dwh6784c2wv7g7eg','pipes','small',1,'47fcf390176fb008d0f5f24a108ea94b74eed29cd6d801acc943dcf41f42fed0','{"mode":"small","status":"playing","cells":[5,9,12,6,4,6,10,5,6,12,6,5,12,9,13,12,6,9,5,12,2,10,6,9,6],"turns":0,"elapsed_ms":0,"unranked":null,"size":5,"moves":0,"par":8,"start":4,"end":20,"trail":[]}','{"mode":"small","status":"playing","cells":[5,9,12,6,4,6,10,5,6,9,6,5,12,3,13,12,6,9,5,9,2,10,6,9,6],"turns":3,"elapsed_ms":0,"unranked":null,"size":5,"moves":3,"par":8,"start":4,"end":20,"trail":[9,13,19]}','playing',0,NULL,1,3,3,0,1772625626290,1772625626290,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('ypfawfxkw6jwa3se','4096','classic',1,'dfca45f423600e6f4595659e610b71fab84c73ebd7352d71a599347b701eaf2c','{"mode":"classic","status":"playing","cells":[2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],"turns":0,"elapsed_ms":0,"unranked":null,"score":0,"draws":[1863778,2713563,1301807,2628032,163101,169513,1446138,3445017,2879324,2550903,3114738,492473,826319,2264848,748878,2659222,1448362,1026242,1785698,328172,2288297,469591,2788091,955072,2868782,179842,1573746,3421468,1585332,267120,1354607,2821914,2056649,1559681,3155245,3120168,98860,1754464,3295681,2381819,2020406,5093,3575772,1348279,1242637,1193670,2135219,50828,3536039,3200782,741630,2771920,2674427,2755729,2290086,3385839,2367052,500019,1581433,2276819,779397,747385,2216169,2664433]}','{"mode":"classic","status":"playing","cells":[4,2,0,0,2,0,0,0,2,0,0,0,2,0,0,0],"turns":5,"elapsed_ms":250,"unranked":null,"score":4,"draws":[169513,1446138,3445017,2879324,2550903,3114738,492473,826319,2264848,748878,2659222,1448362,1026242,1785698,328172,2288297,469591,2788091,955072,2868782,179842,1573746,3421468,1585332,267120,1354607,2821914,2056649,1559681,3155245,3120168,98860,1754464,3295681,2381819,2020406,5093,3575772,1348279,1242637,1193670,2135219,50828,3536039,3200782,741630,2771920,2674427,2755729,2290086,3385839,2367052,500019,1581433,2276819,779397,747385,2216169,2664433,627801,2712757,546389,8368,2956394]}','playing',4,NULL,5,5,5,0,1772625626290,1772625626540,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('tb9abf8chykn4gh2','simon','strict',1,'fcfab85ebd0b8bc92dd73c23702f6d87a52b36b2da859461d5f1fbdb02144f4f','{"mode":"strict","status":"playing","sequence":[3],"position":0,"completed":0,"repeats":0,"playback_ms":0,"unranked":null,"mistakes":0}','{"mode":"strict","status":"lost","sequence":[3,1],"position":0,"completed":1,"repeats":0,"playback_ms":420,"unranked":null,"mistakes":1}','lost',1,NULL,2,2,2,0,1772625626540,1772625626840,2,2,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('mdhxwtxg333tm8yf','blinks','duel',1,'f9ab4a1db74d73ee2bcdd59e2f2afc9ed22a43249882b1338b95e7a8502da2c1','{"phase":"playing","players":[{"occupant":"person","lives":3,"turns":0,"completed":0,"position":0,"standing":"going","idle_since_ms":4200,"house_pause_ms":null,"lit_until_ms":{}},{"occupant":"person","lives":3,"turns":0,"completed":0,"position":0,"standing":"going","idle_since_ms":4200,"house_pause_ms":null,"lit_until_ms":{}}],"sequence":["left","down","down"],"attempt":1,"last_tries":null,"changed_ms":0,"phase_since_ms":0,"shows_at_ms":2000,"opens_at_ms":4200,"stepped":false,"ending":null,"winner":null}','{"phase":"playing","players":[{"occupant":"person","lives":3,"turns":3,"completed":3,"position":3,"standing":"right","idle_since_ms":4220,"house_pause_ms":null,"lit_until_ms":{"left":4880,"down":4880}},{"occupant":"person","lives":3,"turns":0,"completed":0,"position":0,"standing":"going","idle_since_ms":4200,"house_pause_ms":null,"lit_until_ms":{}}],"sequence":["left","down","down"],"attempt":1,"last_tries":null,"changed_ms":4220,"phase_since_ms":0,"shows_at_ms":2000,"opens_at_ms":4200,"stepped":true,"ending":null,"winner":null}','playing',3,NULL,1,3,3,0,1772625626840,1772625631060,1,1,1,NULL,'kck3wf4quyf7thbzugtg',NULL,1,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE results (
	play_id VARCHAR(24) NOT NULL, 
	player_id INTEGER NOT NULL, 
	game VARCHAR(32) NOT NULL, 
	mode VARCHAR(32) NOT NULL, 
	daily VARCHAR(10), 
	score BIGINT NOT NULL, 
	tie1 BIGINT NOT NULL, 
	tie2 BIGINT NOT NULL, 
	earned_ms BIGINT NOT NULL, 
	PRIMARY KEY (play_id, player_id), 
	FOREIGN KEY(play_id) REFERENCES plays (id) ON DELETE CASCADE, 
	FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "results" VALUES('yjrpyx6nne776dd7',1,'simon','strict',NULL,3,0,0,1772625601800);
INSERT INTO "results" VALUES('ustkcwtfe3ddw65r',1,'keybeats','lives',NULL,60,0,0,1772625603600);
INSERT INTO "results" VALUES('9p3xj7r7fshwx47p',1,'blinks','duel',NULL,4,0,0,1772625612220);
INSERT INTO "results" VALUES('pyj8dhyksxqwjdxq',1,'tiles','easy',NULL,10000,22,1100,1772625622140);
INSERT INTO "results" VALUES('dkhcvw62uss23ptd',1,'pipes','small',NULL,10000,8,400,1772625622540);
INSERT INTO "results" VALUES('fnctpmwfeyx9rsv6',1,'4096','full-board',NULL,28,21,1050,1772625623590);
INSERT INTO "results" VALUES('2cqy97gkqm8qzzmk',1,'simon','strict','2026-03-04',2,0,0,1772625624490);
INSERT INTO "results" VALUES('r3ct596xzhbrtmaz',1,'simon','standard',NULL,2,0,0,1772625625390);
INSERT INTO "results" VALUES('gppgzc7amr9n3jq7',1,'keybeats','lives',NULL,30,0,0,1772625626290);
INSERT INTO "results" VALUES('tb9abf8chykn4gh2',2,'simon','strict',NULL,1,0,0,1772625626840);
INSERT INTO "results" VALUES('mdhxwtxg333tm8yf',1,'blinks','duel',NULL,3,0,0,1772625631060);
CREATE TABLE saves (
	player_id INTEGER NOT NULL, 
	game VARCHAR(32) NOT NULL, 
	play_id VARCHAR(24) NOT NULL, 
	PRIMARY KEY (player_id, game), 
	FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE, 
	FOREIGN KEY(play_id) REFERENCES plays (id) ON DELETE CASCADE
);
INSERT INTO "saves" VALUES(1,'simon','r3ct596xzhbrtmaz');
INSERT INTO "saves" VALUES(1,'keybeats','gppgzc7amr9n3jq7');
INSERT INTO "saves" VALUES(1,'tiles','8fb7y345bf8zxwud');
INSERT INTO "saves" VALUES(1,'pipes','dwh6784c2wv7g7eg');
INSERT INTO "saves" VALUES(1,'4096','ypfawfxkw6jwa3se');
CREATE TABLE sessions (
	token_hash VARCHAR(64) NOT NULL, 
	player_id INTEGER NOT NULL, 
	created_ms BIGINT NOT NULL, 
	PRIMARY KEY (token_hash), 
	FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "sessions" VALUES('8c2fefb8cadc7d1086eeee7b7707e90bfd753c86c92872c9c0e8923da7cf886e',1,1772625600000);
INSERT INTO "sessions" VALUES('b62a619f8ab126c7b70865a8a3e716cd7bc10ee72068e9e0487e1bf3a7a4d3d8',2,1772625626540);
CREATE TABLE site_values (
	name VARCHAR(32) NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "site_values" VALUES('secret_key','cd4e75661e5ed94d3ed2fff2351fbdd53fc0840f3d4b781e4d1affc110bd8048');
CREATE TABLE visitors (
	wall_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	queued_ms BIGINT NOT NULL, 
	seen_ms BIGINT NOT NULL, 
	PRIMARY KEY (wall_id, player_id), 
	FOREIGN KEY(wall_id) REFERENCES walls (id) ON DELETE CASCADE, 
	FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE TABLE walls (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR(64) NOT NULL, 
	key_hash VARCHAR(64) NOT NULL, 
	poster_code VARCHAR(24), 
	created_ms BIGINT NOT NULL, 
	CONSTRAINT uq_walls_name UNIQUE (name)
);
INSERT INTO "walls" VALUES(1,'library','f5ea85898117d61314a5305e3dae6877854423b6e6dd26cd9250a2c1f13ced8a',NULL,1798182311594);
CREATE INDEX ix_sessions_player_id ON sessions (player_id);
CREATE INDEX ix_pictures_owner_id ON pictures (owner_id);
CREATE UNIQUE INDEX ix_plays_owner_id_idempotency_key ON plays (owner_id, idempotency_key);
CREATE UNIQUE INDEX ix_plays_owner_id_daily_entry ON plays (owner_id, daily_entry);
CREATE INDEX ix_plays_seat1_id_created_ms ON plays (seat1_id, created_ms);
CREATE INDEX ix_plays_seat2_id_created_ms ON plays (seat2_id, created_ms);
CREATE UNIQUE INDEX ix_plays_wall_id ON plays (wall_id);
CREATE INDEX ix_plays_picture_id ON plays (picture_id);
CREATE INDEX ix_saves_play_id ON saves (play_id);
CREATE INDEX ix_results_player_id_earned_ms ON results (player_id, earned_ms);
CREATE INDEX ix_bests_order ON bests (board, minus_score, tie1, tie2, earned_ms, player_id);
CREATE INDEX ix_bests_play_id ON bests (play_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',2);
INSERT INTO "sqlite_sequence" VALUES('walls',1);
COMMIT;
