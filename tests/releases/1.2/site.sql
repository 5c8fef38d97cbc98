BEGIN TRANSACTION;
CREATE TABLE admin_actions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	at_ms BIGINT NOT NULL, 
	actor TEXT, 
	action VARCHAR(64) NOT NULL, 
	subject TEXT NOT NULL, 
	detail TEXT NOT NULL
, actor_id INTEGER, subject_id INTEGER);
INSERT INTO "admin_actions" VALUES(1,1798680028606,NULL,'added the wall','library','',NULL,NULL);
INSERT INTO "admin_actions" VALUES(2,1798680029065,NULL,'made a teacher of','Bo','',NULL,2);
INSERT INTO "admin_actions" VALUES(3,1798680031461,NULL,'promoted','Ada','',NULL,1);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0026');
CREATE TABLE "bests" (
	player_id INTEGER NOT NULL, 
	board VARCHAR(160) NOT NULL, 
	play_id VARCHAR(24) NOT NULL, 
	minus_score BIGINT NOT NULL, 
	tie1 BIGINT NOT NULL, 
	tie2 BIGINT NOT NULL, 
	earned_ms BIGINT NOT NULL, 
	CONSTRAINT pk_bests PRIMARY KEY (player_id, board), 
	CONSTRAINT fk_bests_play_id FOREIGN KEY(play_id) REFERENCES plays (id) ON DELETE CASCADE, 
	CONSTRAINT fk_bests_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "bests" VALUES(2,'all/simon/classic','mpzhtrnse2avaweq',-1,0,0,1772625600300);
INSERT INTO "bests" VALUES(2,'day 2026-03-04/simon/classic','mpzhtrnse2avaweq',-1,0,0,1772625600300);
INSERT INTO "bests" VALUES(2,'week 2026-03-02/simon/classic','mpzhtrnse2avaweq',-1,0,0,1772625600300);
INSERT INTO "bests" VALUES(1,'all/simon/strict','z4yutgv4vztasddb',-3,0,0,1772625609001);
INSERT INTO "bests" VALUES(1,'day 2026-03-04/simon/strict','z4yutgv4vztasddb',-3,0,0,1772625609001);
INSERT INTO "bests" VALUES(1,'week 2026-03-02/simon/strict','z4yutgv4vztasddb',-3,0,0,1772625609001);
INSERT INTO "bests" VALUES(1,'all/keybeats/lives','yuwy89rrr5245ej7',-60,0,0,1772625610801);
INSERT INTO "bests" VALUES(1,'day 2026-03-04/keybeats/lives','yuwy89rrr5245ej7',-60,0,0,1772625610801);
INSERT INTO "bests" VALUES(1,'week 2026-03-02/keybeats/lives','yuwy89rrr5245ej7',-60,0,0,1772625610801);
INSERT INTO "bests" VALUES(1,'all/blinks/duel','28zzsvumh2qxtrhq',-4,0,0,1772625619421);
INSERT INTO "bests" VALUES(1,'day 2026-03-04/blinks/duel','28zzsvumh2qxtrhq',-4,0,0,1772625619421);
INSERT INTO "bests" VALUES(1,'week 2026-03-02/blinks/duel','28zzsvumh2qxtrhq',-4,0,0,1772625619421);
INSERT INTO "bests" VALUES(1,'all/tiles/easy','wp2xdhxakwm5nnam',-10000,22,1100,1772625629341);
INSERT INTO "bests" VALUES(1,'day 2026-03-04/tiles/easy','wp2xdhxakwm5nnam',-10000,22,1100,1772625629341);
INSERT INTO "bests" VALUES(1,'week 2026-03-02/tiles/easy','wp2xdhxakwm5nnam',-10000,22,1100,1772625629341);
INSERT INTO "bests" VALUES(1,'all/pipes/small','rzjqp6zn9w4st9n4',-10000,10,500,1772625629841);
INSERT INTO "bests" VALUES(1,'day 2026-03-04/pipes/small','rzjqp6zn9w4st9n4',-10000,10,500,1772625629841);
INSERT INTO "bests" VALUES(1,'week 2026-03-02/pipes/small','rzjqp6zn9w4st9n4',-10000,10,500,1772625629841);
INSERT INTO "bests" VALUES(1,'all/4096/full-board','sg8cz5hht23yqfm6',-60,27,1350,1772625631191);
INSERT INTO "bests" VALUES(1,'day 2026-03-04/4096/full-board','sg8cz5hht23yqfm6',-60,27,1350,1772625631191);
INSERT INTO "bests" VALUES(1,'week 2026-03-02/4096/full-board','sg8cz5hht23yqfm6',-60,27,1350,1772625631191);
INSERT INTO "bests" VALUES(1,'daily 2026-03-04/simon','dbygzc3h3ymf5gvg',-2,0,0,1772625632091);
INSERT INTO "bests" VALUES(1,'all/simon/standard','m2xabqhvrbv7wnb5',-2,0,0,1772625632991);
INSERT INTO "bests" VALUES(1,'day 2026-03-04/simon/standard','m2xabqhvrbv7wnb5',-2,0,0,1772625632991);
INSERT INTO "bests" VALUES(1,'week 2026-03-02/simon/standard','m2xabqhvrbv7wnb5',-2,0,0,1772625632991);
CREATE TABLE claimed_sessions (
	token_hash VARCHAR(64) NOT NULL, 
	player_id INTEGER NOT NULL, 
	claimed_ms BIGINT NOT NULL, 
	CONSTRAINT pk_claimed_sessions PRIMARY KEY (token_hash), 
	CONSTRAINT fk_claimed_sessions_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE TABLE counters (
	"key" VARCHAR(64) NOT NULL, 
	hits INTEGER NOT NULL, 
	expires_ms BIGINT NOT NULL, 
	CONSTRAINT pk_counters PRIMARY KEY ("key")
);
INSERT INTO "counters" VALUES('7dd7db807c0ddd1dc251fb111379120cc0af303f67a5e3976bb53cc0c89bb05a',2,1772629200000);
INSERT INTO "counters" VALUES('bea9e96165e99b4dfe06a8ac80c46ac57e3747d6d51c7150bdd0ba4d9ab83bed',1,1772629200000);
INSERT INTO "counters" VALUES('c830bda9a48298728f6fe63c58d78ee31819a33b2bcc838a1c8f9f9d70a3e00e',1,1772629200000);
INSERT INTO "counters" VALUES('db62bdacaeb996b68aae73e8a5413d799ab5841c715429fd5472130a81768db7',2,1772629204300);
CREATE TABLE duel_names (
	venue VARCHAR(48) NOT NULL, 
	player_id INTEGER NOT NULL, 
	nickname TEXT NOT NULL, 
	skeleton TEXT NOT NULL, 
	expires_ms BIGINT NOT NULL, 
	CONSTRAINT pk_duel_names PRIMARY KEY (venue, player_id), 
	CONSTRAINT fk_duel_names_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE TABLE identities (
	issuer TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	player_id INTEGER NOT NULL, 
	CONSTRAINT pk_identities PRIMARY KEY (issuer, subject), 
	CONSTRAINT fk_identities_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE TABLE invitations (
	token VARCHAR(32) NOT NULL, 
	label TEXT NOT NULL, 
	uses_left INTEGER NOT NULL, 
	expires_ms BIGINT NOT NULL, 
	CONSTRAINT pk_invitations PRIMARY KEY (token)
);
CREATE TABLE moves (
	play_id VARCHAR(24) NOT NULL, 
	seq INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	turn INTEGER, 
	at_ms BIGINT NOT NULL, 
	move TEXT NOT NULL, 
	CONSTRAINT pk_moves PRIMARY KEY (play_id, seq), 
	CONSTRAINT fk_moves_play_id FOREIGN KEY(play_id) REFERENCES plays (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "moves" VALUES('28zzsvumh2qxtrhq',0,1,0,4220,'{"step":"down"}');
INSERT INTO "moves" VALUES('28zzsvumh2qxtrhq',1,1,1,4220,'{"step":"down"}');
INSERT INTO "moves" VALUES('28zzsvumh2qxtrhq',2,1,2,4220,'{"step":"up"}');
INSERT INTO "moves" VALUES('28zzsvumh2qxtrhq',3,2,0,4240,'{"step":"down"}');
INSERT INTO "moves" VALUES('28zzsvumh2qxtrhq',4,2,1,4240,'{"step":"down"}');
INSERT INTO "moves" VALUES('28zzsvumh2qxtrhq',5,2,2,4240,'{"step":"up"}');
INSERT INTO "moves" VALUES('28zzsvumh2qxtrhq',6,1,3,8620,'{"step":"down"}');
INSERT INTO "moves" VALUES('28zzsvumh2qxtrhq',7,1,4,8620,'{"step":"down"}');
INSERT INTO "moves" VALUES('28zzsvumh2qxtrhq',8,1,5,8620,'{"step":"up"}');
INSERT INTO "moves" VALUES('28zzsvumh2qxtrhq',9,1,6,8620,'{"step":"right"}');
INSERT INTO "moves" VALUES('28zzsvumh2qxtrhq',10,2,3,8640,'{"step":"up"}');
INSERT INTO "moves" VALUES('28zzsvumh2qxtrhq',11,1,7,13020,'{"step":"down"}');
INSERT INTO "moves" VALUES('28zzsvumh2qxtrhq',12,1,8,13020,'{"step":"down"}');
INSERT INTO "moves" VALUES('28zzsvumh2qxtrhq',13,1,9,13020,'{"step":"up"}');
INSERT INTO "moves" VALUES('28zzsvumh2qxtrhq',14,1,10,13020,'{"step":"right"}');
INSERT INTO "moves" VALUES('28zzsvumh2qxtrhq',15,2,4,13040,'{"step":"up"}');
INSERT INTO "moves" VALUES('28zzsvumh2qxtrhq',16,1,11,17420,'{"step":"down"}');
INSERT INTO "moves" VALUES('28zzsvumh2qxtrhq',17,1,12,17420,'{"step":"down"}');
INSERT INTO "moves" VALUES('28zzsvumh2qxtrhq',18,1,13,17420,'{"step":"up"}');
INSERT INTO "moves" VALUES('28zzsvumh2qxtrhq',19,1,14,17420,'{"step":"right"}');
INSERT INTO "moves" VALUES('28zzsvumh2qxtrhq',20,2,5,17440,'{"step":"up"}');
INSERT INTO "moves" VALUES('9n5ywj29zs44q8np',0,1,0,0,'{"slide":7}');
INSERT INTO "moves" VALUES('9n5ywj29zs44q8np',1,1,1,0,'{"slide":4}');
INSERT INTO "moves" VALUES('9n5ywj29zs44q8np',2,1,2,0,'{"slide":5}');
INSERT INTO "moves" VALUES('cgjbh2fsb8vy65ce',0,1,0,300,'{"press":3}');
INSERT INTO "moves" VALUES('cgjbh2fsb8vy65ce',1,1,1,300,'{"press":0}');
INSERT INTO "moves" VALUES('dbygzc3h3ymf5gvg',0,1,0,300,'{"press":0}');
INSERT INTO "moves" VALUES('dbygzc3h3ymf5gvg',1,1,1,900,'{"press":0}');
INSERT INTO "moves" VALUES('dbygzc3h3ymf5gvg',2,1,2,900,'{"press":1}');
INSERT INTO "moves" VALUES('dbygzc3h3ymf5gvg',3,1,3,900,'{"press":1}');
INSERT INTO "moves" VALUES('dn95p5dj6xzjpsby',0,1,0,4000,'{"press":0,"at_ms":0,"held_ms":500}');
INSERT INTO "moves" VALUES('dn95p5dj6xzjpsby',1,1,1,4000,'{"press":1,"at_ms":500,"held_ms":500}');
INSERT INTO "moves" VALUES('dn95p5dj6xzjpsby',2,1,2,4000,'{"press":2,"at_ms":1000,"held_ms":500}');
INSERT INTO "moves" VALUES('dn95p5dj6xzjpsby',3,1,3,4000,'{"press":3,"at_ms":1500,"held_ms":500}');
INSERT INTO "moves" VALUES('dn95p5dj6xzjpsby',4,1,4,4000,'{"press":2,"at_ms":2000,"held_ms":500}');
INSERT INTO "moves" VALUES('dn95p5dj6xzjpsby',5,1,5,4000,'{"press":3,"at_ms":2500,"held_ms":500}');
INSERT INTO "moves" VALUES('dn95p5dj6xzjpsby',6,1,6,4000,'{"press":4,"at_ms":3000,"held_ms":500}');
INSERT INTO "moves" VALUES('dn95p5dj6xzjpsby',7,1,7,4000,'{"press":5,"at_ms":3500,"held_ms":500}');
INSERT INTO "moves" VALUES('dn95p5dj6xzjpsby',8,1,8,4000,'{"finish":true}');
INSERT INTO "moves" VALUES('dp8f3bxx2nkdg532',0,1,0,50,'{"slide":"right"}');
INSERT INTO "moves" VALUES('dp8f3bxx2nkdg532',1,1,1,100,'{"slide":"left"}');
INSERT INTO "moves" VALUES('dp8f3bxx2nkdg532',2,1,2,150,'{"slide":"left"}');
INSERT INTO "moves" VALUES('dp8f3bxx2nkdg532',3,1,3,200,'{"slide":"left"}');
INSERT INTO "moves" VALUES('dp8f3bxx2nkdg532',4,1,4,250,'{"slide":"up"}');
INSERT INTO "moves" VALUES('fqrkc4qgua2v2uay',0,1,0,4220,'{"step":"up"}');
INSERT INTO "moves" VALUES('fqrkc4qgua2v2uay',1,1,1,4220,'{"step":"left"}');
INSERT INTO "moves" VALUES('fqrkc4qgua2v2uay',2,1,2,4220,'{"step":"left"}');
INSERT INTO "moves" VALUES('jxn7wxpwcgwusz7y',0,1,0,300,'{"press":2}');
INSERT INTO "moves" VALUES('jxn7wxpwcgwusz7y',1,1,1,900,'{"press":2}');
INSERT INTO "moves" VALUES('jxn7wxpwcgwusz7y',2,1,2,900,'{"press":2}');
INSERT INTO "moves" VALUES('kyeecvyw3eah97zh',0,1,0,300,'{"press":3}');
INSERT INTO "moves" VALUES('m2xabqhvrbv7wnb5',0,1,0,300,'{"press":3}');
INSERT INTO "moves" VALUES('m2xabqhvrbv7wnb5',1,1,1,900,'{"press":3}');
INSERT INTO "moves" VALUES('m2xabqhvrbv7wnb5',2,1,2,900,'{"press":1}');
INSERT INTO "moves" VALUES('mpzhtrnse2avaweq',0,1,0,300,'{"press":3}');
INSERT INTO "moves" VALUES('mpzhtrnse2avaweq',1,1,1,300,'{"press":0}');
INSERT INTO "moves" VALUES('pmfehq8j8qejn9kk',0,1,0,300,'{"press":2}');
INSERT INTO "moves" VALUES('pmfehq8j8qejn9kk',1,1,1,900,'{"press":2}');
INSERT INTO "moves" VALUES('pmfehq8j8qejn9kk',2,1,2,900,'{"press":0}');
INSERT INTO "moves" VALUES('pmfehq8j8qejn9kk',3,1,3,900,'{"press":3}');
INSERT INTO "moves" VALUES('pu22cwfxzxuaksdt',0,1,0,300,'{"press":3}');
INSERT INTO "moves" VALUES('pu22cwfxzxuaksdt',1,1,1,900,'{"press":3}');
INSERT INTO "moves" VALUES('pu22cwfxzxuaksdt',2,1,2,900,'{"press":1}');
INSERT INTO "moves" VALUES('pu22cwfxzxuaksdt',3,1,3,900,'{"press":0}');
INSERT INTO "moves" VALUES('rzjqp6zn9w4st9n4',0,1,0,500,'{"rotate":2}');
INSERT INTO "moves" VALUES('rzjqp6zn9w4st9n4',1,1,1,500,'{"rotate":2}');
INSERT INTO "moves" VALUES('rzjqp6zn9w4st9n4',2,1,2,500,'{"rotate":12}');
INSERT INTO "moves" VALUES('rzjqp6zn9w4st9n4',3,1,3,500,'{"rotate":12}');
INSERT INTO "moves" VALUES('rzjqp6zn9w4st9n4',4,1,4,500,'{"rotate":14}');
INSERT INTO "moves" VALUES('rzjqp6zn9w4st9n4',5,1,5,500,'{"rotate":19}');
INSERT INTO "moves" VALUES('rzjqp6zn9w4st9n4',6,1,6,500,'{"rotate":19}');
INSERT INTO "moves" VALUES('rzjqp6zn9w4st9n4',7,1,7,500,'{"rotate":19}');
INSERT INTO "moves" VALUES('rzjqp6zn9w4st9n4',8,1,8,500,'{"rotate":18}');
INSERT INTO "moves" VALUES('rzjqp6zn9w4st9n4',9,1,9,500,'{"rotate":18}');
INSERT INTO "moves" VALUES('sg8cz5hht23yqfm6',0,1,0,50,'{"slide":"right"}');
INSERT INTO "moves" VALUES('sg8cz5hht23yqfm6',1,1,1,100,'{"slide":"left"}');
INSERT INTO "moves" VALUES('sg8cz5hht23yqfm6',2,1,2,150,'{"slide":"left"}');
INSERT INTO "moves" VALUES('sg8cz5hht23yqfm6',3,1,3,200,'{"slide":"left"}');
INSERT INTO "moves" VALUES('sg8cz5hht23yqfm6',4,1,4,250,'{"slide":"left"}');
INSERT INTO "moves" VALUES('sg8cz5hht23yqfm6',5,1,5,300,'{"slide":"right"}');
INSERT INTO "moves" VALUES('sg8cz5hht23yqfm6',6,1,6,350,'{"slide":"left"}');
INSERT INTO "moves" VALUES('sg8cz5hht23yqfm6',7,1,7,400,'{"slide":"left"}');
INSERT INTO "moves" VALUES('sg8cz5hht23yqfm6',8,1,8,450,'{"slide":"right"}');
INSERT INTO "moves" VALUES('sg8cz5hht23yqfm6',9,1,9,500,'{"slide":"left"}');
INSERT INTO "moves" VALUES('sg8cz5hht23yqfm6',10,1,10,550,'{"slide":"up"}');
INSERT INTO "moves" VALUES('sg8cz5hht23yqfm6',11,1,11,600,'{"slide":"left"}');
INSERT INTO "moves" VALUES('sg8cz5hht23yqfm6',12,1,12,650,'{"slide":"left"}');
INSERT INTO "moves" VALUES('sg8cz5hht23yqfm6',13,1,13,700,'{"slide":"up"}');
INSERT INTO "moves" VALUES('sg8cz5hht23yqfm6',14,1,14,750,'{"slide":"up"}');
INSERT INTO "moves" VALUES('sg8cz5hht23yqfm6',15,1,15,800,'{"slide":"up"}');
INSERT INTO "moves" VALUES('sg8cz5hht23yqfm6',16,1,16,850,'{"slide":"right"}');
INSERT INTO "moves" VALUES('sg8cz5hht23yqfm6',17,1,17,900,'{"slide":"left"}');
INSERT INTO "moves" VALUES('sg8cz5hht23yqfm6',18,1,18,950,'{"slide":"left"}');
INSERT INTO "moves" VALUES('sg8cz5hht23yqfm6',19,1,19,1000,'{"slide":"left"}');
INSERT INTO "moves" VALUES('sg8cz5hht23yqfm6',20,1,20,1050,'{"slide":"left"}');
INSERT INTO "moves" VALUES('sg8cz5hht23yqfm6',21,1,21,1100,'{"slide":"left"}');
INSERT INTO "moves" VALUES('sg8cz5hht23yqfm6',22,1,22,1150,'{"slide":"left"}');
INSERT INTO "moves" VALUES('sg8cz5hht23yqfm6',23,1,23,1200,'{"slide":"left"}');
INSERT INTO "moves" VALUES('sg8cz5hht23yqfm6',24,1,24,1250,'{"slide":"left"}');
INSERT INTO "moves" VALUES('sg8cz5hht23yqfm6',25,1,25,1300,'{"slide":"right"}');
INSERT INTO "moves" VALUES('sg8cz5hht23yqfm6',26,1,26,1350,'{"slide":"left"}');
INSERT INTO "moves" VALUES('vgrk9rg59x44ca4a',0,1,0,50,'{"slide":"right"}');
INSERT INTO "moves" VALUES('vgrk9rg59x44ca4a',1,1,1,100,'{"slide":"left"}');
INSERT INTO "moves" VALUES('vgrk9rg59x44ca4a',2,1,2,150,'{"slide":"left"}');
INSERT INTO "moves" VALUES('wp2xdhxakwm5nnam',0,1,0,1100,'{"slide":3}');
INSERT INTO "moves" VALUES('wp2xdhxakwm5nnam',1,1,1,1100,'{"slide":4}');
INSERT INTO "moves" VALUES('wp2xdhxakwm5nnam',2,1,2,1100,'{"slide":1}');
INSERT INTO "moves" VALUES('wp2xdhxakwm5nnam',3,1,3,1100,'{"slide":2}');
INSERT INTO "moves" VALUES('wp2xdhxakwm5nnam',4,1,4,1100,'{"slide":5}');
INSERT INTO "moves" VALUES('wp2xdhxakwm5nnam',5,1,5,1100,'{"slide":4}');
INSERT INTO "moves" VALUES('wp2xdhxakwm5nnam',6,1,6,1100,'{"slide":1}');
INSERT INTO "moves" VALUES('wp2xdhxakwm5nnam',7,1,7,1100,'{"slide":0}');
INSERT INTO "moves" VALUES('wp2xdhxakwm5nnam',8,1,8,1100,'{"slide":3}');
INSERT INTO "moves" VALUES('wp2xdhxakwm5nnam',9,1,9,1100,'{"slide":4}');
INSERT INTO "moves" VALUES('wp2xdhxakwm5nnam',10,1,10,1100,'{"slide":5}');
INSERT INTO "moves" VALUES('wp2xdhxakwm5nnam',11,1,11,1100,'{"slide":2}');
INSERT INTO "moves" VALUES('wp2xdhxakwm5nnam',12,1,12,1100,'{"slide":1}');
INSERT INTO "moves" VALUES('wp2xdhxakwm5nnam',13,1,13,1100,'{"slide":4}');
INSERT INTO "moves" VALUES('wp2xdhxakwm5nnam',14,1,14,1100,'{"slide":7}');
INSERT INTO "moves" VALUES('wp2xdhxakwm5nnam',15,1,15,1100,'{"slide":6}');
INSERT INTO "moves" VALUES('wp2xdhxakwm5nnam',16,1,16,1100,'{"slide":3}');
INSERT INTO "moves" VALUES('wp2xdhxakwm5nnam',17,1,17,1100,'{"slide":0}');
INSERT INTO "moves" VALUES('wp2xdhxakwm5nnam',18,1,18,1100,'{"slide":1}');
INSERT INTO "moves" VALUES('wp2xdhxakwm5nnam',19,1,19,1100,'{"slide":2}');
INSERT INTO "moves" VALUES('wp2xdhxakwm5nnam',20,1,20,1100,'{"slide":5}');
INSERT INTO "moves" VALUES('wp2xdhxakwm5nnam',21,1,21,1100,'{"slide":8}');
INSERT INTO "moves" VALUES('x7pchnsxsc7fdvsg',0,1,0,0,'{"rotate":0}');
INSERT INTO "moves" VALUES('x7pchnsxsc7fdvsg',1,1,1,0,'{"rotate":5}');
INSERT INTO "moves" VALUES('x7pchnsxsc7fdvsg',2,1,2,0,'{"rotate":10}');
INSERT INTO "moves" VALUES('yuwy89rrr5245ej7',0,1,0,300,'{"press":2}');
INSERT INTO "moves" VALUES('yuwy89rrr5245ej7',1,1,1,900,'{"press":2}');
INSERT INTO "moves" VALUES('yuwy89rrr5245ej7',2,1,2,900,'{"press":3}');
INSERT INTO "moves" VALUES('yuwy89rrr5245ej7',3,1,3,1800,'{"press":2}');
INSERT INTO "moves" VALUES('yuwy89rrr5245ej7',4,1,4,1800,'{"press":3}');
INSERT INTO "moves" VALUES('yuwy89rrr5245ej7',5,1,5,1800,'{"press":2}');
INSERT INTO "moves" VALUES('yuwy89rrr5245ej7',6,1,6,1800,'{"press":3}');
INSERT INTO "moves" VALUES('yuwy89rrr5245ej7',7,1,7,1800,'{"press":3}');
INSERT INTO "moves" VALUES('yuwy89rrr5245ej7',8,1,8,1800,'{"press":3}');
INSERT INTO "moves" VALUES('z4yutgv4vztasddb',0,1,0,300,'{"press":3}');
INSERT INTO "moves" VALUES('z4yutgv4vztasddb',1,1,1,900,'{"press":3}');
INSERT INTO "moves" VALUES('z4yutgv4vztasddb',2,1,2,900,'{"press":1}');
INSERT INTO "moves" VALUES('z4yutgv4vztasddb',3,1,3,1800,'{"press":3}');
INSERT INTO "moves" VALUES('z4yutgv4vztasddb',4,1,4,1800,'{"press":1}');
INSERT INTO "moves" VALUES('z4yutgv4vztasddb',5,1,5,1800,'{"press":3}');
INSERT INTO "moves" VALUES('z4yutgv4vztasddb',6,1,6,1800,'{"press":0}');
CREATE TABLE notices (
	id INTEGER NOT NULL, 
	topic VARCHAR(64) NOT NULL, 
	CONSTRAINT pk_notices PRIMARY KEY (id)
);
CREATE TABLE pictures (
	id VARCHAR(24) NOT NULL, 
	owner_id INTEGER NOT NULL, 
	created_ms BIGINT NOT NULL, 
	webp BLOB NOT NULL, 
	CONSTRAINT pk_pictures PRIMARY KEY (id), 
	CONSTRAINT fk_pictures_owner_id FOREIGN KEY(owner_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "pictures" VALUES('77ce9r4cyp3856n2w8wx',1,1772625600000,X'5249464622000000574542505650384C160000002F3FC00F000750C02860FF034042F8FF5E8BE87FEA07');
CREATE TABLE players (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	username TEXT, 
	name_key TEXT, 
	password_hash TEXT, 
	recovery_hash VARCHAR(64), 
	created_ms BIGINT NOT NULL, 
	banned_ms BIGINT, name_skeleton TEXT, is_admin BOOLEAN DEFAULT 0 NOT NULL, former_name_key TEXT, is_private BOOLEAN DEFAULT 0 NOT NULL, is_teacher BOOLEAN DEFAULT 0 NOT NULL, alias TEXT, alias_skeleton TEXT, active_ms BIGINT DEFAULT '0' NOT NULL, admin_until_ms BIGINT, language VARCHAR(16), 
	CONSTRAINT uq_players_name_key UNIQUE (name_key)
);
INSERT INTO "players" VALUES(1,'Ada','ada','$argon2id$v=19$m=32768,t=2,p=1$lPFpdVg9s1KvWZibPpI2Ew$N+KiYTjMsG5vzPuKKU+LgjsDcPFpANGssvoOJnowGE4','fcf0a549816454420862f83ea4daf8fefcbe63ec65677b8fd54d44e324f883b7',1772625600000,NULL,'ada',1,NULL,0,0,NULL,NULL,1772625600000,NULL,NULL);
INSERT INTO "players" VALUES(2,'Bo','bo','$argon2id$v=19$m=32768,t=2,p=1$tD8urHkGQ4BOIFNcjl+dHw$vNJFfrsDVfBxiSEDlyowgJI9qe0N8gKbx4oh3+VLoZ0','ce9a77e4fb83b88cdcb2dcaacb663be77499eced46540eaa72bc6e0527e967f0',1772625600000,NULL,'bo',0,NULL,1,1,'Daring Eel 21','daring eel 21',1772625600000,NULL,'de');
INSERT INTO "players" VALUES(3,NULL,NULL,NULL,NULL,1772625604300,NULL,NULL,0,NULL,0,0,NULL,NULL,1772625604300,NULL,NULL);
INSERT INTO "players" VALUES(4,NULL,NULL,NULL,NULL,1772625634141,NULL,NULL,0,NULL,0,0,NULL,NULL,1772625634141,NULL,NULL);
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
	daily_entry VARCHAR(48), is_watched BOOLEAN DEFAULT 0 NOT NULL, head_start_ms BIGINT DEFAULT '0' NOT NULL, left_seats INTEGER DEFAULT '0' NOT NULL, room_code VARCHAR(8), closes_ms BIGINT, contest_score TEXT, kind VARCHAR(16) DEFAULT 'standard' NOT NULL, removed_seats INTEGER DEFAULT '0' NOT NULL, built_in_picture VARCHAR(32), replaced_by VARCHAR(24), variant VARCHAR(48) DEFAULT '' NOT NULL, turn_began_ms BIGINT, turn_ends_ms BIGINT, wall_cursor INTEGER, 
	CONSTRAINT pk_plays PRIMARY KEY (id), 
	CONSTRAINT fk_plays_owner_id FOREIGN KEY(owner_id) REFERENCES players (id) ON DELETE SET NULL, 
	CONSTRAINT fk_plays_seat1_id FOREIGN KEY(seat1_id) REFERENCES players (id) ON DELETE SET NULL, 
	CONSTRAINT fk_plays_seat2_id FOREIGN KEY(seat2_id) REFERENCES players (id) ON DELETE SET NULL, 
	CONSTRAINT fk_plays_wall_id FOREIGN KEY(wall_id) REFERENCES walls (id) ON DELETE SET NULL, 
	CONSTRAINT fk_plays_picture_id FOREIGN KEY(picture_id) REFERENCES pictures (id) ON DELETE SET NULL
);
INSERT INTO "plays" VALUES('mpzhtrnse2avaweq','simon','classic',1,'9ce663edc3ee746b3e2f5ce75e5ca5a02634d191d22831aaa47de6388ab7f067','{"mode":"classic","status":"playing","sequence":[3],"position":0,"completed":0,"repeats":0,"playback_ms":0,"unranked":null,"mistakes":0}','{"mode":"classic","status":"lost","sequence":[3,1],"position":0,"completed":1,"repeats":0,"playback_ms":420,"unranked":null,"mistakes":1}','lost',1,NULL,2,2,2,0,1772625600000,1772625600300,2,2,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,'standard',0,NULL,NULL,'',NULL,NULL,NULL);
INSERT INTO "plays" VALUES('dn95p5dj6xzjpsby','keybeats','song',1,'718066fc89fc081275fbec575aaf82e42fb790997e91b68a638f01e486be6597','{"song":"xudzerh3s2hmurw3","title":"My tune","level":"easy","chart":"0,1f4,1e0 1f4,1f4,1f1 1f4,1f4,202 1f4,1f4,20b 1f4,1f4,21a 1f4,1f4,22b 1f4,1f4,23c 1f4,1f4,245","marks":"........","strays":0,"pressed_ms":[-1000,-1000,-1000,-1000,-1000,-1000],"status":"playing","unranked":null}','{"song":"xudzerh3s2hmurw3","title":"My tune","level":"easy","chart":"0,1f4,1e0 1f4,1f4,1f1 1f4,1f4,202 1f4,1f4,20b 1f4,1f4,21a 1f4,1f4,22b 1f4,1f4,23c 1f4,1f4,245","marks":"PPPPPPPP","strays":0,"pressed_ms":[0,500,2000,2500,3000,3500],"status":"won","unranked":null}','won',10000,NULL,1,9,9,0,1772625600300,1772625604300,2,2,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,'practice',0,NULL,NULL,'xudzerh3s2hmurw3/easy',NULL,NULL,NULL);
INSERT INTO "plays" VALUES('mpz8wuhepepdyg74','pipes','net',1,'8d29cbdcae2ce6181b6367b1820749fd32a8bb57685b35465c1037ed40d946ad','{"mode":"net","status":"playing","cells":[4,11,8,4,5,6,2,4,13,9,4,4,10,5,8,14,9,8,9,7,13,5,11,7,14,13,1,10,11,13,4,3,13,10,7,10,4,8,12,8,3,13,3,4,1,5,14,12,1],"turns":0,"elapsed_ms":0,"unranked":null,"size":7,"moves":0,"par":65,"start":24,"trail":[]}','{"mode":"net","status":"playing","cells":[4,11,8,4,5,6,2,4,13,9,4,4,10,5,8,14,9,8,9,7,13,5,11,7,14,13,1,10,11,13,4,3,13,10,7,10,4,8,12,8,3,13,3,4,1,5,14,12,1],"turns":0,"elapsed_ms":0,"unranked":null,"size":7,"moves":0,"par":65,"start":24,"trail":[]}','playing',0,NULL,0,0,0,0,1772625604300,1772625604300,2,2,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,'standard',0,NULL,NULL,'',NULL,NULL,NULL);
INSERT INTO "plays" VALUES('pmfehq8j8qejn9kk','simon','strict',1,'475151c3c484117783adeb45381afb49552e1915cf9e9c0cc25127ac27adb3e6','{"mode":"strict","status":"playing","sequence":[2],"position":0,"completed":0,"repeats":0,"playback_ms":0,"unranked":null,"mistakes":0}','{"mode":"strict","status":"lost","sequence":[2,0,0],"position":0,"completed":2,"repeats":0,"playback_ms":1360,"unranked":null,"mistakes":1}','lost',2,NULL,3,4,4,0,1772625604300,1772625605200,3,3,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,'4XP7H3',1772625906300,'[2,0,0,1772625605200]','contest',0,NULL,NULL,'',NULL,NULL,NULL);
INSERT INTO "plays" VALUES('z4yutgv4vztasddb','simon','strict',1,'d4163252db18de77ed7646ead4085b302be769ac26f9cd95b972bb4420945c5d','{"mode":"strict","status":"playing","sequence":[3],"position":0,"completed":0,"repeats":0,"playback_ms":0,"unranked":null,"mistakes":0}','{"mode":"strict","status":"lost","sequence":[3,1,3,3],"position":0,"completed":3,"repeats":0,"playback_ms":2820,"unranked":null,"mistakes":1}','lost',3,NULL,4,7,7,0,1772625607201,1772625609001,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,'standard',0,NULL,NULL,'',NULL,NULL,NULL);
INSERT INTO "plays" VALUES('yuwy89rrr5245ej7','keybeats','lives',2,'5eba18f4a84393f653e82fc71c97c1529d23b88f4deff97b2223e3ee71e59bfc','{"mode":"lives","status":"playing","sequence":[2],"position":0,"completed":0,"repeats":0,"playback_ms":0,"unranked":null,"lives":3,"score":0,"beats":[],"played_ms":[],"pending":0,"tally":{"perfect":0,"great":0,"good":0,"miss":0,"early":0,"late":0}}','{"mode":"lives","status":"lost","sequence":[2,3,2,2],"position":0,"completed":3,"repeats":0,"playback_ms":2310,"unranked":null,"lives":0,"score":60,"beats":[],"played_ms":[],"pending":0,"tally":{"perfect":0,"great":0,"good":0,"miss":0,"early":0,"late":0}}','lost',60,NULL,6,9,9,0,1772625609001,1772625610801,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,'standard',0,NULL,NULL,'',NULL,NULL,NULL);
INSERT INTO "plays" VALUES('28zzsvumh2qxtrhq','blinks','duel',1,'53a952d0f1bebb6c4a928f005ca49486de976817515f4b684878dfd762dd48d5','{"phase":"playing","players":[{"occupant":"person","lives":3,"turns":0,"completed":0,"position":0,"standing":"going","idle_since_ms":4200,"house_pause_ms":null,"lit_until_ms":{}},{"occupant":"person","lives":3,"turns":0,"completed":0,"position":0,"standing":"going","idle_since_ms":4200,"house_pause_ms":null,"lit_until_ms":{}}],"sequence":["down","down","up"],"attempt":1,"last_tries":null,"changed_ms":0,"phase_since_ms":0,"shows_at_ms":2000,"opens_at_ms":4200,"stepped":false,"ending":null,"winner":null}','{"phase":"over","players":[{"occupant":"person","lives":3,"turns":15,"completed":4,"position":4,"standing":"right","idle_since_ms":17420,"house_pause_ms":null,"lit_until_ms":{"down":18080,"up":18080,"right":18080}},{"occupant":"person","lives":0,"turns":6,"completed":3,"position":0,"standing":"wrong","idle_since_ms":17400,"house_pause_ms":null,"lit_until_ms":{"down":4880,"up":18080}}],"sequence":["down","down","up","right"],"attempt":4,"last_tries":["right","wrong"],"changed_ms":17440,"phase_since_ms":17440,"shows_at_ms":14540,"opens_at_ms":17400,"stepped":true,"ending":"lives","winner":1}','over',4,NULL,8,21,15,6,1772625610801,1772625628241,1,1,1,NULL,'kz3n4dh4evb22k6t7ge2',NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,'standard',0,NULL,NULL,'',NULL,NULL,NULL);
INSERT INTO "plays" VALUES('wp2xdhxakwm5nnam','tiles','easy',1,'30ca5f92f624ffce6bd86a954792c4b444019003c34f72780b20e541cf791b00','{"mode":"easy","status":"playing","cells":[0,1,7,2,4,3,8,5,6],"turns":0,"elapsed_ms":0,"unranked":null,"size":3,"moves":0,"par":22,"trail":""}','{"mode":"easy","status":"won","cells":[1,2,3,4,5,6,7,8,0],"turns":22,"elapsed_ms":1100,"unranked":null,"size":3,"moves":22,"par":22,"trail":"adebcfebadefcbehgdabcf"}','won',10000,NULL,1,22,22,0,1772625628241,1772625629341,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,'standard',0,NULL,NULL,'',NULL,NULL,NULL);
INSERT INTO "plays" VALUES('rzjqp6zn9w4st9n4','pipes','small',1,'3774e9e2949fcc3fe1e44bcaef56c7d1f3ed72c2b7bf3facea467400989f8d8d','{"mode":"small","status":"playing","cells":[2,10,3,12,13,9,10,5,10,6,13,10,12,10,7,3,5,6,9,3,9,12,6,7,8],"turns":0,"elapsed_ms":0,"unranked":null,"size":5,"moves":0,"par":10,"start":0,"end":24,"trail":[]}','{"mode":"small","status":"won","cells":[2,10,12,12,13,9,10,5,10,6,13,10,3,10,14,3,5,6,6,9,9,12,6,7,8],"turns":10,"elapsed_ms":500,"unranked":null,"size":5,"moves":10,"par":10,"start":0,"end":24,"trail":[19,18,18]}','won',10000,NULL,1,10,10,0,1772625629341,1772625629841,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,'standard',0,NULL,NULL,'',NULL,NULL,NULL);
INSERT INTO "plays" VALUES('sg8cz5hht23yqfm6','4096','full-board',1,'e01c272e4d5b3f124f208cd18d8083f86f4814f2c86f2e901d38a8e8b56716cc','{"mode":"full-board","status":"playing","cells":[2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],"turns":0,"elapsed_ms":0,"unranked":null,"score":0,"draws":[2205218,787729,2919605,1104757,38741,293441,2532552,2451867,1579135,926358,1201931,3375449,1069834,1744460,479296,280506,559316,1145259,2112025,2610852,1840966,2423172,3382774,2058870,2976307,3219572,1899405,367835,555376,1015286,1067271,2593287,786290,1404651,3219284,1008218,187611,690721,3358446,1212326,1631205,2266717,3333323,1047961,2439707,1410837,2194672,337722,2868652,978268,167062,4836,1423226,879434,344884,3253895,1950052,2775347,2971885,2858925,2829549,2142160,1772314,1991195]}','{"mode":"full-board","status":"lost","cells":[8,2,4,2,2,4,2,4,2,8,4,2,2,8,4,2],"turns":27,"elapsed_ms":1350,"unranked":null,"score":60,"draws":[367835,555376,1015286,1067271,2593287,786290,1404651,3219284,1008218,187611,690721,3358446,1212326,1631205,2266717,3333323,1047961,2439707,1410837,2194672,337722,2868652,978268,167062,4836,1423226,879434,344884,3253895,1950052,2775347,2971885,2858925,2829549,2142160,1772314,1991195,2942317,3522174,1619479,3529797,2348253,3227380,2891424,2963985,1763102,314975,1121417,2081505,1566748,1913329,1202138,1677156,1901961,483166,1146382,2316211,218120,1092749,2539736,3000015,3268516,2131812,1565220]}','lost',60,NULL,27,27,27,0,1772625629841,1772625631191,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,'standard',0,NULL,NULL,'',NULL,NULL,NULL);
INSERT INTO "plays" VALUES('dbygzc3h3ymf5gvg','simon','strict',1,'5d83322b54e2d077ad721d0d5a249ba94febd25b58d736a71a03b1ec6bddeab6','{"mode":"strict","status":"playing","sequence":[0],"position":0,"completed":0,"repeats":0,"playback_ms":0,"unranked":null,"mistakes":0}','{"mode":"strict","status":"lost","sequence":[0,1,1],"position":0,"completed":2,"repeats":0,"playback_ms":1360,"unranked":null,"mistakes":1}','lost',2,NULL,3,4,4,0,1772625631191,1772625632091,1,1,NULL,NULL,NULL,NULL,NULL,NULL,'2026-03-04',NULL,NULL,'2026-03-04 simon',0,0,0,NULL,NULL,NULL,'daily',0,NULL,NULL,'',NULL,NULL,NULL);
INSERT INTO "plays" VALUES('m2xabqhvrbv7wnb5','simon','standard',1,'70a5624f1e1ea454936c4ad6c039c18565173bde81a608de2ef40702396fc44f','{"mode":"standard","status":"playing","sequence":[3],"position":0,"completed":0,"repeats":0,"playback_ms":0,"unranked":null,"mistakes":0}','{"mode":"standard","status":"playing","sequence":[3,1,2],"position":0,"completed":2,"repeats":0,"playback_ms":1360,"unranked":null,"mistakes":0}','playing',2,NULL,2,3,3,0,1772625632091,1772625632991,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,'standard',0,NULL,NULL,'',NULL,NULL,NULL);
INSERT INTO "plays" VALUES('jxn7wxpwcgwusz7y','keybeats','lives',2,'5819f656c437408c169a375f5d20a81250c12de2f048c3caeea6e7cd308c3b07','{"mode":"lives","status":"playing","sequence":[2],"position":0,"completed":0,"repeats":0,"playback_ms":0,"unranked":null,"lives":3,"score":0,"beats":[],"played_ms":[],"pending":0,"tally":{"perfect":0,"great":0,"good":0,"miss":0,"early":0,"late":0}}','{"mode":"lives","status":"playing","sequence":[2,2,2],"position":0,"completed":2,"repeats":0,"playback_ms":1090,"unranked":null,"lives":3,"score":30,"beats":[],"played_ms":[],"pending":0,"tally":{"perfect":0,"great":0,"good":0,"miss":0,"early":0,"late":0}}','playing',30,NULL,2,3,3,0,1772625632991,1772625633891,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,'standard',0,NULL,NULL,'',NULL,NULL,NULL);
INSERT INTO "plays" VALUES('9n5ywj29zs44q8np','tiles','easy',1,'279e568dd8c5e1241e93a0d706f4b23d9f7d777fafe3748cca02446979bd2e16','{"mode":"easy","status":"playing","cells":[5,6,8,1,7,3,4,2,0],"turns":0,"elapsed_ms":0,"unranked":null,"size":3,"moves":0,"par":22,"trail":""}','{"mode":"easy","status":"playing","cells":[5,6,8,1,3,0,4,7,2],"turns":3,"elapsed_ms":0,"unranked":null,"size":3,"moves":3,"par":22,"trail":"ihe"}','playing',0,NULL,1,3,3,0,1772625633891,1772625633891,1,1,NULL,NULL,NULL,NULL,NULL,'77ce9r4cyp3856n2w8wx',NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,'standard',0,NULL,NULL,'',NULL,NULL,NULL);
INSERT INTO "plays" VALUES('x7pchnsxsc7fdvsg','pipes','small',1,'c2431556e0ed2425b8260d834bd6a1b7266533b65c1c2369ff9d355cc4f8ea63','{"mode":"small","status":"playing","cells":[3,10,10,10,8,10,12,12,12,10,10,3,3,9,10,12,3,3,3,3,2,3,10,7,9],"turns":0,"elapsed_ms":0,"unranked":null,"size":5,"moves":0,"par":10,"start":4,"end":20,"trail":[]}','{"mode":"small","status":"playing","cells":[6,10,10,10,8,5,12,12,12,10,5,3,3,9,10,12,3,3,3,3,2,3,10,7,9],"turns":3,"elapsed_ms":0,"unranked":null,"size":5,"moves":3,"par":10,"start":4,"end":20,"trail":[0,5,10]}','playing',0,NULL,1,3,3,0,1772625633891,1772625633891,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,'standard',0,NULL,NULL,'',NULL,NULL,NULL);
INSERT INTO "plays" VALUES('dp8f3bxx2nkdg532','4096','classic',1,'961281a67e35fcdd874c6dc985b28dee876cbfc4102aa6b1e4c9c7cd66a8334d','{"mode":"classic","status":"playing","cells":[2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],"turns":0,"elapsed_ms":0,"unranked":null,"score":0,"draws":[3424191,2648423,432695,1712916,407386,462593,706547,1788902,3191394,2847108,3238395,3441787,1025807,484465,1434954,666485,1066942,817026,2993751,1534381,2727357,2978369,2993275,2426485,332539,719087,3474286,824609,2895155,1850686,1460145,214052,3212691,2646829,479936,1269104,201084,1306163,802645,3087912,497912,2755018,2655816,3255099,2992195,3414564,619588,1592267,1624563,1404806,3385360,2847609,3194906,2639660,56713,754585,576633,2111840,1908913,2510203,38986,2366933,580421,2245306]}','{"mode":"classic","status":"playing","cells":[2,2,0,0,4,0,0,0,2,0,0,0,0,0,2,0],"turns":5,"elapsed_ms":250,"unranked":null,"score":4,"draws":[462593,706547,1788902,3191394,2847108,3238395,3441787,1025807,484465,1434954,666485,1066942,817026,2993751,1534381,2727357,2978369,2993275,2426485,332539,719087,3474286,824609,2895155,1850686,1460145,214052,3212691,2646829,479936,1269104,201084,1306163,802645,3087912,497912,2755018,2655816,3255099,2992195,3414564,619588,1592267,1624563,1404806,3385360,2847609,3194906,2639660,56713,754585,576633,2111840,1908913,2510203,38986,2366933,580421,2245306,393110,1351971,2922806,3541942,1055819]}','playing',4,NULL,5,5,5,0,1772625633891,1772625634141,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,'standard',0,NULL,NULL,'',NULL,NULL,NULL);
INSERT INTO "plays" VALUES('pu22cwfxzxuaksdt','simon','strict',1,'c6f495bebe6d4597cb49b605548ece4e02ccbcc13b0dd097da15c5f3bada256b','{"mode":"strict","status":"playing","sequence":[3],"position":0,"completed":0,"repeats":0,"playback_ms":0,"unranked":null,"mistakes":0}','{"mode":"strict","status":"lost","sequence":[3,1,0],"position":0,"completed":2,"repeats":0,"playback_ms":1360,"unranked":null,"mistakes":1}','lost',2,NULL,3,4,4,0,1772625634141,1772625635041,4,4,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,'T6V6FT',1772712036141,'[2,0,0,1772625635041]','contest',0,NULL,NULL,'',NULL,NULL,NULL);
INSERT INTO "plays" VALUES('kyeecvyw3eah97zh','simon','strict',1,'a3c80c25268f799687436121bba7d71cc68e64e34b715e9fae6b3df6ae896106','{"mode":"strict","status":"playing","sequence":[3],"position":0,"completed":0,"repeats":0,"playback_ms":0,"unranked":null,"mistakes":0}','{"mode":"strict","status":"playing","sequence":[3,3],"position":0,"completed":1,"repeats":0,"playback_ms":420,"unranked":null,"mistakes":0}','playing',1,NULL,1,1,1,0,1772625638041,1772625638341,4,4,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,'T6V6FT',1772712040041,'[1,0,0,1772625638341]','contest',0,NULL,NULL,'',NULL,NULL,NULL);
INSERT INTO "plays" VALUES('vgrk9rg59x44ca4a','4096','classic',1,'3e22895b5289df06e0d2dc6365718ed9b8cf241363b9c4de03d78f6d48bf0df3','{"mode":"classic","status":"playing","cells":[2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],"turns":0,"elapsed_ms":0,"unranked":null,"score":0,"draws":[3276342,1763938,2012948,1308066,2055076,1556092,3312751,2803978,201030,3427944,2908234,734485,1967151,2764770,983572,645280,639706,1934881,2978121,1116593,2978390,2040905,2838604,1107300,3587670,518054,2189681,750709,316218,2137710,729842,2959579,3073830,1562412,14795,2943732,2685591,3082615,751101,214729,3162,1733274,2835792,3037682,295701,262007,2578065,2827622,2134797,3214206,1826758,1254779,2224604,1076925,1778245,2629273,1079093,73604,2252901,2529152,1033013,3157450,2552453,691831]}','{"mode":"classic","status":"playing","cells":[2,0,0,2,2,0,0,0,2,0,0,0,0,0,0,0],"turns":3,"elapsed_ms":150,"unranked":null,"score":0,"draws":[1308066,2055076,1556092,3312751,2803978,201030,3427944,2908234,734485,1967151,2764770,983572,645280,639706,1934881,2978121,1116593,2978390,2040905,2838604,1107300,3587670,518054,2189681,750709,316218,2137710,729842,2959579,3073830,1562412,14795,2943732,2685591,3082615,751101,214729,3162,1733274,2835792,3037682,295701,262007,2578065,2827622,2134797,3214206,1826758,1254779,2224604,1076925,1778245,2629273,1079093,73604,2252901,2529152,1033013,3157450,2552453,691831,2385639,1093125,2836357]}','playing',0,NULL,3,3,3,0,1772625638341,1772625638491,4,4,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,'practice',0,NULL,NULL,'',NULL,NULL,NULL);
INSERT INTO "plays" VALUES('cgjbh2fsb8vy65ce','simon','strict',1,'2e6a91b3cfad957c7d51adcde1ea996cc0901a84037e3faa357d8db924aee1bf','{"mode":"strict","status":"playing","sequence":[3],"position":0,"completed":0,"repeats":0,"playback_ms":0,"unranked":null,"mistakes":0}','{"mode":"strict","status":"lost","sequence":[3,3],"position":0,"completed":1,"repeats":0,"playback_ms":420,"unranked":null,"mistakes":1}','lost',1,NULL,2,2,2,0,1772625638491,1772625638791,4,4,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,'standard',0,NULL,NULL,'',NULL,NULL,NULL);
INSERT INTO "plays" VALUES('fqrkc4qgua2v2uay','blinks','duel',1,'5fb78ed83d1050a4cd13dcce8c35331c8553a9360d5d6c6cab566e94e504c699','{"phase":"playing","players":[{"occupant":"person","lives":3,"turns":0,"completed":0,"position":0,"standing":"going","idle_since_ms":4200,"house_pause_ms":null,"lit_until_ms":{}},{"occupant":"person","lives":3,"turns":0,"completed":0,"position":0,"standing":"going","idle_since_ms":4200,"house_pause_ms":null,"lit_until_ms":{}}],"sequence":["up","left","left"],"attempt":1,"last_tries":null,"changed_ms":0,"phase_since_ms":0,"shows_at_ms":2000,"opens_at_ms":4200,"stepped":false,"ending":null,"winner":null}','{"phase":"playing","players":[{"occupant":"person","lives":3,"turns":3,"completed":3,"position":3,"standing":"right","idle_since_ms":4220,"house_pause_ms":null,"lit_until_ms":{"up":4880,"left":4880}},{"occupant":"person","lives":3,"turns":0,"completed":0,"position":0,"standing":"going","idle_since_ms":4200,"house_pause_ms":null,"lit_until_ms":{}}],"sequence":["up","left","left"],"attempt":1,"last_tries":null,"changed_ms":4220,"phase_since_ms":0,"shows_at_ms":2000,"opens_at_ms":4200,"stepped":true,"ending":null,"winner":null}','playing',3,NULL,1,3,3,0,1772625638791,1772625643011,1,1,1,NULL,'y67dn5xjjzjbtp8y34fg',NULL,1,NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,'standard',0,NULL,NULL,'',NULL,NULL,NULL);
CREATE TABLE removed_names (
	skeleton TEXT NOT NULL, 
	name TEXT NOT NULL, 
	removed_ms BIGINT NOT NULL, player_id INTEGER, 
	CONSTRAINT pk_removed_names PRIMARY KEY (skeleton)
);
CREATE TABLE results (
	play_id VARCHAR(24) NOT NULL, 
	player_id INTEGER NOT NULL, 
	game VARCHAR(32) NOT NULL, 
	mode VARCHAR(32) NOT NULL, 
	daily VARCHAR(10), 
	score BIGINT NOT NULL, 
	tie1 BIGINT NOT NULL, 
	tie2 BIGINT NOT NULL, 
	earned_ms BIGINT NOT NULL, variant VARCHAR(48) DEFAULT '' NOT NULL, 
	CONSTRAINT pk_results PRIMARY KEY (play_id, player_id), 
	CONSTRAINT fk_results_play_id FOREIGN KEY(play_id) REFERENCES plays (id) ON DELETE CASCADE, 
	CONSTRAINT fk_results_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "results" VALUES('mpzhtrnse2avaweq',2,'simon','classic',NULL,1,0,0,1772625600300,'');
INSERT INTO "results" VALUES('z4yutgv4vztasddb',1,'simon','strict',NULL,3,0,0,1772625609001,'');
INSERT INTO "results" VALUES('yuwy89rrr5245ej7',1,'keybeats','lives',NULL,60,0,0,1772625610801,'');
INSERT INTO "results" VALUES('28zzsvumh2qxtrhq',1,'blinks','duel',NULL,4,0,0,1772625619421,'');
INSERT INTO "results" VALUES('wp2xdhxakwm5nnam',1,'tiles','easy',NULL,10000,22,1100,1772625629341,'');
INSERT INTO "results" VALUES('rzjqp6zn9w4st9n4',1,'pipes','small',NULL,10000,10,500,1772625629841,'');
INSERT INTO "results" VALUES('sg8cz5hht23yqfm6',1,'4096','full-board',NULL,60,27,1350,1772625631191,'');
INSERT INTO "results" VALUES('dbygzc3h3ymf5gvg',1,'simon','strict','2026-03-04',2,0,0,1772625632091,'');
INSERT INTO "results" VALUES('m2xabqhvrbv7wnb5',1,'simon','standard',NULL,2,0,0,1772625632991,'');
INSERT INTO "results" VALUES('jxn7wxpwcgwusz7y',1,'keybeats','lives',NULL,30,0,0,1772625633891,'');
INSERT INTO "results" VALUES('cgjbh2fsb8vy65ce',4,'simon','strict',NULL,1,0,0,1772625638791,'');
INSERT INTO "results" VALUES('fqrkc4qgua2v2uay',1,'blinks','duel',NULL,3,0,0,1772625643011,'');
CREATE TABLE rival_attempts (
	play_id VARCHAR(24) NOT NULL, 
	sent_play_id VARCHAR(24) NOT NULL, 
	sender_id INTEGER, 
	friend_id INTEGER NOT NULL, 
	created_ms BIGINT NOT NULL, 
	CONSTRAINT pk_rival_attempts PRIMARY KEY (play_id), 
	CONSTRAINT fk_rival_attempts_play_id FOREIGN KEY(play_id) REFERENCES plays (id) ON DELETE CASCADE, 
	CONSTRAINT fk_rival_attempts_challenge_id FOREIGN KEY(sent_play_id) REFERENCES plays (id) ON DELETE CASCADE, 
	CONSTRAINT fk_rival_attempts_sender_id FOREIGN KEY(sender_id) REFERENCES players (id) ON DELETE SET NULL, 
	CONSTRAINT fk_rival_attempts_friend_id FOREIGN KEY(friend_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE TABLE room_attempts (
	member_id INTEGER NOT NULL, 
	round INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	play_id VARCHAR(24), 
	status VARCHAR(8) NOT NULL, 
	score BIGINT NOT NULL, 
	moves INTEGER NOT NULL, 
	CONSTRAINT pk_room_attempts PRIMARY KEY (member_id, round, number), 
	CONSTRAINT fk_room_attempts_member_id FOREIGN KEY(member_id) REFERENCES room_members (id) ON DELETE CASCADE, 
	CONSTRAINT fk_room_attempts_play_id FOREIGN KEY(play_id) REFERENCES plays (id) ON DELETE SET NULL
);
INSERT INTO "room_attempts" VALUES(1,1,1,'pmfehq8j8qejn9kk','lost',2,4);
INSERT INTO "room_attempts" VALUES(2,1,1,'pu22cwfxzxuaksdt','lost',2,4);
INSERT INTO "room_attempts" VALUES(2,2,1,'kyeecvyw3eah97zh','over',0,0);
CREATE TABLE room_members (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	room_code VARCHAR(8) NOT NULL, 
	player_id INTEGER, 
	nickname TEXT NOT NULL, 
	name_skeleton TEXT NOT NULL, 
	is_removed BOOLEAN NOT NULL, 
	is_barred BOOLEAN NOT NULL, 
	movable_until_ms BIGINT NOT NULL, 
	attempts INTEGER NOT NULL, 
	play_id VARCHAR(24), 
	tally TEXT DEFAULT '[]' NOT NULL, earlier TEXT DEFAULT '[]' NOT NULL, is_listed BOOLEAN DEFAULT 0 NOT NULL, passes_replaced INTEGER DEFAULT '0' NOT NULL, came_ms BIGINT DEFAULT '0' NOT NULL, team INTEGER, 
	CONSTRAINT fk_room_members_room_code FOREIGN KEY(room_code) REFERENCES rooms (code) ON DELETE CASCADE, 
	CONSTRAINT fk_room_members_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "room_members" VALUES(1,'4XP7H3',3,'Mei','mei',0,0,0,0,NULL,'[]','[2,0,0,900,1,2,"pmfehq8j8qejn9kk",100]',0,0,1772625604300,1);
INSERT INTO "room_members" VALUES(2,'T6V6FT',4,'Brave Otter','brave otter',0,0,0,1,'kyeecvyw3eah97zh','[0,0,0,0,0,0,null,0]','[2,0,0,900,1,2,"pu22cwfxzxuaksdt",100]',0,0,1772625638041,NULL);
CREATE TABLE room_results (
	member_id INTEGER NOT NULL, 
	round INTEGER NOT NULL, 
	score BIGINT NOT NULL, 
	solved INTEGER NOT NULL, 
	rank INTEGER, 
	points INTEGER NOT NULL, 
	CONSTRAINT pk_room_results PRIMARY KEY (member_id, round), 
	CONSTRAINT fk_room_results_member_id FOREIGN KEY(member_id) REFERENCES room_members (id) ON DELETE CASCADE
);
INSERT INTO "room_results" VALUES(1,1,2,1,1,100);
INSERT INTO "room_results" VALUES(2,1,2,1,1,100);
CREATE TABLE room_rounds (
	room_code VARCHAR(8) NOT NULL, 
	number INTEGER NOT NULL, 
	game VARCHAR(32) NOT NULL, 
	mode VARCHAR(32) NOT NULL, 
	variant VARCHAR(48) NOT NULL, 
	seconds INTEGER NOT NULL, 
	started_ms BIGINT, 
	CONSTRAINT pk_room_rounds PRIMARY KEY (room_code, number), 
	CONSTRAINT fk_room_rounds_room_code FOREIGN KEY(room_code) REFERENCES rooms (code) ON DELETE CASCADE
);
INSERT INTO "room_rounds" VALUES('4XP7H3',1,'simon','strict','',300,1772625604300);
INSERT INTO "room_rounds" VALUES('T6V6FT',1,'simon','strict','',86400,1772625634141);
CREATE TABLE rooms (
	code VARCHAR(8) NOT NULL, 
	host_id INTEGER NOT NULL, 
	game VARCHAR(32) NOT NULL, 
	mode VARCHAR(32) NOT NULL, 
	seconds INTEGER NOT NULL, 
	extra_seconds INTEGER NOT NULL, 
	secret VARCHAR(64) NOT NULL, 
	round INTEGER NOT NULL, 
	is_locked BOOLEAN NOT NULL, 
	created_ms BIGINT NOT NULL, 
	starts_ms BIGINT, 
	ends_ms BIGINT, 
	expires_ms BIGINT NOT NULL, 
	idempotency_key VARCHAR(64), variant VARCHAR(48) DEFAULT '' NOT NULL, title TEXT DEFAULT '' NOT NULL, scoring VARCHAR(8) DEFAULT 'score' NOT NULL, teams TEXT DEFAULT '[]' NOT NULL, lineup TEXT DEFAULT '[]' NOT NULL, is_kept BOOLEAN DEFAULT 0 NOT NULL, shows_everybody BOOLEAN DEFAULT 0 NOT NULL, is_warm_up BOOLEAN DEFAULT 0 NOT NULL, is_settled BOOLEAN DEFAULT 0 NOT NULL, resumes_ms BIGINT DEFAULT '0' NOT NULL, given_back_ms BIGINT DEFAULT '0' NOT NULL, seen_ms BIGINT, bracket TEXT DEFAULT '[]' NOT NULL, 
	CONSTRAINT pk_rooms PRIMARY KEY (code), 
	CONSTRAINT fk_rooms_host_id FOREIGN KEY(host_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "rooms" VALUES('4XP7H3',2,'tiles','easy',300,0,'32745e260ee18d35216365367e355c6c901e8fd594849d5257adf1048cce8a0b',2,0,1772625604300,NULL,NULL,1804161607201,NULL,'','','points','["Rote Füchse","Blaue Wale"]','[]',1,0,0,0,0,0,NULL,'[]');
INSERT INTO "rooms" VALUES('T6V6FT',1,'simon','strict',86400,0,'ee6facb9480246fca24b15b842d3707c483bc3b1c680f5fa4d3baa46d7bb5808',2,0,1772625634141,1772625638041,1772712038041,1773921638041,NULL,'','','score','[]','[]',0,0,0,0,0,0,NULL,'[]');
CREATE TABLE saves (
	player_id INTEGER NOT NULL, 
	game VARCHAR(32) NOT NULL, 
	play_id VARCHAR(24) NOT NULL, saved_ms BIGINT DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_saves PRIMARY KEY (player_id, game), 
	CONSTRAINT fk_saves_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE, 
	CONSTRAINT fk_saves_play_id FOREIGN KEY(play_id) REFERENCES plays (id) ON DELETE CASCADE
);
CREATE TABLE sessions (
	token_hash VARCHAR(64) NOT NULL, 
	player_id INTEGER NOT NULL, 
	created_ms BIGINT NOT NULL, used_ms BIGINT DEFAULT '0' NOT NULL, is_kept BOOLEAN DEFAULT 1 NOT NULL, 
	CONSTRAINT pk_sessions PRIMARY KEY (token_hash), 
	CONSTRAINT fk_sessions_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "sessions" VALUES('a7b87e33a94ee93fa61deb9081297022ebdda8cc46227307cd7dec13597c2283',1,1772625600000,1772625600000,1);
INSERT INTO "sessions" VALUES('1fcb4627a5315a1c043c3fd90e43106ba5afbde8383dd6412f045b615cdea01f',2,1772625600000,1772625600000,1);
INSERT INTO "sessions" VALUES('fb18751dcb7beef53634c304e9cf8cd4c416f277abc2a7151c11affafb4db2d3',3,1772625604300,1772625604300,1);
INSERT INTO "sessions" VALUES('292fc4b0984e5c793b7d116311d6fd8cffa51776b3bde3e9fd5e3d71cd1cbdc8',4,1772625634141,1772625634141,1);
CREATE TABLE site_values (
	name VARCHAR(32) NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT pk_site_values PRIMARY KEY (name)
);
INSERT INTO "site_values" VALUES('secret_key','661bcb22630bee8c327a898708a57ed4c0e175a339df1b6f9b17643eb6b66b6b');
CREATE TABLE songs (
	id VARCHAR(24) NOT NULL, 
	owner_id INTEGER NOT NULL, 
	title TEXT NOT NULL, 
	seconds INTEGER NOT NULL, 
	is_shared BOOLEAN NOT NULL, 
	digest VARCHAR(64) NOT NULL, 
	created_ms BIGINT NOT NULL, 
	music TEXT NOT NULL, 
	CONSTRAINT pk_songs PRIMARY KEY (id), 
	CONSTRAINT fk_songs_owner_id FOREIGN KEY(owner_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "songs" VALUES('xudzerh3s2hmurw3',2,'My tune',4,0,'ccf3a717e9a0534b48ec09fd61befa9bc870fdf2cf0dda9f420e5cdf52c6205f',1772625600300,'{"tracks":[{"name":"","program":0,"is_drums":false,"notes":[[0,500,60,90],[500,500,62,90],[1000,500,64,90],[1500,500,65,90],[2000,500,67,90],[2500,500,69,90],[3000,500,71,90],[3500,500,72,90]]}],"tune":0,"beats_ms":[0.0,500.0,1000.0,1500.0,2000.0,2500.0,3000.0,3500.0,4000.0],"bars":[0,4,8],"seconds":4,"charts":{"easy":[{"at_ms":0,"length_ms":500,"pad":0,"pitch":60},{"at_ms":500,"length_ms":500,"pad":1,"pitch":62},{"at_ms":1000,"length_ms":500,"pad":2,"pitch":64},{"at_ms":1500,"length_ms":500,"pad":3,"pitch":65},{"at_ms":2000,"length_ms":500,"pad":2,"pitch":67},{"at_ms":2500,"length_ms":500,"pad":3,"pitch":69},{"at_ms":3000,"length_ms":500,"pad":4,"pitch":71},{"at_ms":3500,"length_ms":500,"pad":5,"pitch":72}],"normal":[{"at_ms":0,"length_ms":500,"pad":0,"pitch":60},{"at_ms":500,"length_ms":500,"pad":1,"pitch":62},{"at_ms":1000,"length_ms":500,"pad":2,"pitch":64},{"at_ms":1500,"length_ms":500,"pad":3,"pitch":65},{"at_ms":2000,"length_ms":500,"pad":2,"pitch":67},{"at_ms":2500,"length_ms":500,"pad":3,"pitch":69},{"at_ms":3000,"length_ms":500,"pad":4,"pitch":71},{"at_ms":3500,"length_ms":500,"pad":5,"pitch":72}],"hard":[{"at_ms":0,"length_ms":500,"pad":0,"pitch":60},{"at_ms":500,"length_ms":500,"pad":1,"pitch":62},{"at_ms":1000,"length_ms":500,"pad":2,"pitch":64},{"at_ms":1500,"length_ms":500,"pad":3,"pitch":65},{"at_ms":2000,"length_ms":500,"pad":2,"pitch":67},{"at_ms":2500,"length_ms":500,"pad":3,"pitch":69},{"at_ms":3000,"length_ms":500,"pad":4,"pitch":71},{"at_ms":3500,"length_ms":500,"pad":5,"pitch":72}]}}');
CREATE TABLE visitors (
	wall_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	queued_ms BIGINT NOT NULL, 
	seen_ms BIGINT NOT NULL, called_ms BIGINT, unseated VARCHAR(16), is_dismissed BOOLEAN DEFAULT 0 NOT NULL, game VARCHAR(32), 
	CONSTRAINT pk_visitors PRIMARY KEY (wall_id, player_id), 
	CONSTRAINT fk_visitors_wall_id FOREIGN KEY(wall_id) REFERENCES walls (id) ON DELETE CASCADE, 
	CONSTRAINT fk_visitors_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE TABLE wall_matches (
	play_id VARCHAR(24) NOT NULL, 
	wall_id INTEGER NOT NULL, 
	dealt_ms BIGINT NOT NULL, is_by_phone BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_wall_matches PRIMARY KEY (play_id), 
	CONSTRAINT fk_wall_matches_wall_id FOREIGN KEY(wall_id) REFERENCES walls (id) ON DELETE CASCADE
);
INSERT INTO "wall_matches" VALUES('fqrkc4qgua2v2uay',1,1772625638791,0);
CREATE TABLE walls (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR(64) NOT NULL, 
	key_hash VARCHAR(64) NOT NULL, 
	poster_code VARCHAR(24), 
	created_ms BIGINT NOT NULL, is_paused BOOLEAN DEFAULT 0 NOT NULL, is_blacked_out BOOLEAN DEFAULT 0 NOT NULL, opens_at VARCHAR(5), closes_at VARCHAR(5), max_streak INTEGER, streak INTEGER DEFAULT '0' NOT NULL, streak_player_id INTEGER, streak_seat INTEGER, bridge_seen_ms BIGINT, games TEXT, turn_seconds INTEGER DEFAULT '180' NOT NULL, featured_game VARCHAR(32), menu_closes_ms BIGINT, 
	CONSTRAINT uq_walls_name UNIQUE (name)
);
INSERT INTO "walls" VALUES(1,'library','f421c8b13049bb113be1d4fd7ab8c4eca96bab3d00607c345c5026fafdfa35c5',NULL,1798680028604,0,0,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,180,NULL,NULL);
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
CREATE INDEX ix_plays_unfinished ON plays (seat1_id, game) WHERE status = 'playing';
CREATE INDEX ix_results_by_score ON results (player_id, game, score);
CREATE INDEX ix_results_by_mode ON results (player_id, game, mode, daily, earned_ms);
CREATE UNIQUE INDEX ix_players_name_skeleton ON players (name_skeleton);
CREATE INDEX ix_claimed_sessions_player_id ON claimed_sessions (player_id);
CREATE INDEX ix_rooms_expires_ms ON rooms (expires_ms);
CREATE UNIQUE INDEX ix_rooms_host_id_idempotency_key ON rooms (host_id, idempotency_key);
CREATE UNIQUE INDEX ix_room_members_room_code_name_skeleton ON room_members (room_code, name_skeleton);
CREATE UNIQUE INDEX ix_room_members_player_id_room_code ON room_members (player_id, room_code);
CREATE INDEX ix_wall_matches_wall_id_dealt_ms ON wall_matches (wall_id, dealt_ms);
CREATE UNIQUE INDEX ix_duel_names_venue_skeleton ON duel_names (venue, skeleton);
CREATE INDEX ix_duel_names_player_id ON duel_names (player_id);
CREATE INDEX ix_duel_names_expires_ms ON duel_names (expires_ms);
CREATE INDEX ix_rival_attempts_sender_id_created_ms ON rival_attempts (sender_id, created_ms);
CREATE INDEX ix_rival_attempts_friend_id_created_ms ON rival_attempts (friend_id, created_ms);
CREATE INDEX ix_rival_attempts_pair ON rival_attempts (sender_id, friend_id, created_ms);
CREATE INDEX ix_rival_attempts_sent_play_id_created_ms ON rival_attempts (sent_play_id, created_ms);
CREATE INDEX ix_players_former_name_key ON players (former_name_key);
CREATE INDEX ix_bests_order ON bests (board, minus_score, tie1, tie2, earned_ms, player_id);
CREATE INDEX ix_bests_play_id ON bests (play_id);
CREATE INDEX ix_songs_owner_id ON songs (owner_id);
CREATE INDEX ix_results_by_variant ON results (player_id, game, mode, variant, score);
CREATE INDEX ix_rooms_seen_ms ON rooms (seen_ms);
CREATE INDEX ix_room_attempts_play_id ON room_attempts (play_id);
CREATE UNIQUE INDEX ix_players_alias_skeleton ON players (alias_skeleton);
CREATE UNIQUE INDEX identities_of_player ON identities (player_id, issuer);
CREATE INDEX ix_plays_created_ms ON plays (created_ms);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',4);
INSERT INTO "sqlite_sequence" VALUES('walls',1);
INSERT INTO "sqlite_sequence" VALUES('admin_actions',3);
INSERT INTO "sqlite_sequence" VALUES('room_members',2);
COMMIT;
